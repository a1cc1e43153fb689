package dev.duality.trace;

import dev.duality.lesson.DropReason;
import dev.duality.trace.values.RecordBytes;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.SerializedKey;
import dev.duality.trace.values.TimeSpan;
import dev.duality.trace.values.Write;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What happened in an {@link Event}: one record type for each thing that Kafka can be seen to do. */
public sealed interface Fact {
    FactKind kind();

    sealed interface HasRecord extends Fact {
        RecordText record();
    }

    sealed interface AtNode extends Fact {
        TaskRef task();

        String node();
    }

    /**
     * A fact about one row of a store. {@code slot} is a number that the row keeps from its insert to its delete, since
     * a join's store can hold several rows with one key.
     */
    sealed interface InStore extends HasRecord {
        String store();

        TaskRef task();

        int slot();
    }

    sealed interface OfRecovery extends Fact
            permits Recovery.Crashed,
                    Recovery.OffsetCommitted,
                    Recovery.Marker,
                    Recovery.Promoted,
                    Recovery.LeftOnDisk,
                    Recovery.Replanned {}

    enum Undecodable {
        NOTHING,
        KEY,
        VALUE
    }

    enum Removal {
        SUPERSEDED,
        DELETE_HORIZON,
        RETENTION,
        ABORTED
    }

    /**
     * A record reached a partition of a topic.
     *
     * @param supersedes the previous record of this key in a compacted partition, or {@link Event#NONE}
     * @param undecodable the part whose bytes are not of the topic's declared type, and so are shown as hex
     */
    record Appended(
            String topic,
            int partition,
            long offset,
            RecordText record,
            Meaning meaning,
            int supersedes,
            Undecodable undecodable,
            SerializedKey key,
            RecordBytes bytes,
            boolean transactional)
            implements HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.APPENDED;
        }
    }

    /** The broker would not take a record; {@code reason} is its own. */
    record Refused(String topic, RecordText record, String reason) implements HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.REFUSED;
        }
    }

    /** A source node took a record from its topic. */
    record Consumed(TaskRef task, String node, String topic, int partition, long offset, RecordText record)
            implements AtNode, HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.CONSUMED;
        }
    }

    record Entered(TaskRef task, String node) implements AtNode {
        @Override
        public FactKind kind() {
            return FactKind.ENTERED;
        }
    }

    /** @param released the record had waited in a store; the event reads what set it free */
    record Forwarded(TaskRef task, String node, RecordText record, boolean released) implements AtNode, HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.FORWARDED;
        }
    }

    /** @param detail what Kafka logged, or what was thrown; may be empty */
    record Dropped(TaskRef task, String node, RecordText record, DropReason reason, String detail)
            implements AtNode, HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.DROPPED;
        }
    }

    /** One of the record's windows had closed. It may still count in others. */
    record Late(TaskRef task, String node, RecordText record, TimeSpan window, long streamTime)
            implements AtNode, HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.LATE;
        }
    }

    /**
     * A join asked a table for a key. The record has that key, the value found or null, and the asking record's time.
     *
     * @param storeTask whose share of the store was read; if none was, {@code store} is empty and this is the join's own task
     * @param newest the newest timestamp that a versioned store had seen, else -1
     * @param asOf the join asked for the version at its record's time, and not for the latest
     */
    record LookedUp(
            TaskRef task, String node, String store, TaskRef storeTask, RecordText record, long newest, boolean asOf)
            implements AtNode, HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.LOOKED_UP;
        }
    }

    /**
     * A windowed join fetched partners for its record.
     *
     * @param newest the newest timestamp that the store had seen, of any key, or -1
     */
    record Fetched(TaskRef task, String node, String store, RecordText record, TimeSpan range, long newest)
            implements AtNode, HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.FETCHED;
        }
    }

    record Punctuated(TaskRef task, String node, boolean wallClock, long time) implements AtNode {
        @Override
        public FactKind kind() {
            return FactKind.PUNCTUATED;
        }
    }

    /** A clock moved: the task's if {@code node} is empty, else the one that the operator keeps for itself. */
    record StreamTime(TaskRef task, String node, long time) implements AtNode {
        @Override
        public FactKind kind() {
            return FactKind.STREAM_TIME;
        }
    }

    /** The newest timestamp that a join's or a versioned store has taken, by which it expires older rows. */
    record StoreTime(String store, TaskRef task, long time) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.STORE_TIME;
        }
    }

    /**
     * The two fields by which a left or outer join decides whether to scan its store of unmatched records.
     *
     * @param minTime the event time from which it counts one window and the grace
     * @param notBefore the wall-clock time at which its emit interval ends
     */
    record UnmatchedScan(String store, TaskRef task, long minTime, long notBefore) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.UNMATCHED_SCAN;
        }
    }

    /** All the punctuators that a task now has. */
    record Scheduled(TaskRef task, List<Schedule> schedules) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.SCHEDULED;
        }
    }

    /** @param due for a row that waits in a join's or suppress's buffer, the stream time that it waits for, else -1 */
    record RowChanged(
            String store,
            TaskRef task,
            int slot,
            RecordText record,
            @Nullable String old,
            Write write,
            long due) implements InStore {
        @Override
        public FactKind kind() {
            return FactKind.ROW_CHANGED;
        }
    }

    /** A versioned store took a version, valid from the record's timestamp. */
    record VersionPut(String store, TaskRef task, int slot, RecordText record, boolean latest) implements InStore {
        @Override
        public FactKind kind() {
            return FactKind.VERSION_PUT;
        }
    }

    /** A write stopped in the record cache, where {@code writes} of them now share one dirty entry. */
    record Cached(
            String store,
            TaskRef task,
            int slot,
            RecordText record,
            @Nullable String old,
            int writes) implements InStore {
        @Override
        public FactKind kind() {
            return FactKind.CACHED;
        }
    }

    /** A dirty entry left the cache for the store. In a key-value store, a clean copy stays until it is evicted. */
    record Flushed(String store, TaskRef task, int slot, RecordText record, int writes, boolean evicted)
            implements InStore {
        /** Of how many of a store's latest flushes the clean copies are followed. */
        public static final int FOLLOWED = 8;

        @Override
        public FactKind kind() {
            return FactKind.FLUSHED;
        }
    }

    /**
     * What a task's record cache weighs, clean entries included, and the weight beyond which it evicts.
     *
     * @param evicted the {@link Flushed} events of the clean entries of {@code store} that it has just let go
     */
    record CacheSize(TaskRef task, long bytes, long limit, String store, List<Integer> evicted) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.CACHE_SIZE;
        }
    }

    /** One of the side-by-side readers emitted a record; {@code write} is null for the KStream, which has no rows. */
    record SideBySideRead(
            String topic,
            RecordText record,
            @Nullable String old,
            @Nullable Write write) implements HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.SIDE_BY_SIDE_READ;
        }
    }

    /** The side-by-side KTable skipped a record. */
    record SideBySideSkip(String topic, RecordText record) implements HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.SIDE_BY_SIDE_SKIP;
        }
    }

    /** The instance that would hold this partition's rows, if a global topic were read as a KTable. */
    record ReaderAssigned(TaskRef.Reader reader, int instance) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.READER_ASSIGNED;
        }
    }

    record WallClock(long time) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.WALL_CLOCK;
        }
    }

    record Committed(Reason reason) implements Fact {
        public enum Reason {
            STEP,
            INTERVAL,
            /** A processor called {@code context.commit()}. */
            REQUEST
        }

        @Override
        public FactKind kind() {
            return FactKind.COMMITTED;
        }
    }

    /** @param base the new active segment's first offset */
    record Rolled(String topic, int partition, long base, boolean bySettings) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.ROLLED;
        }
    }

    record Removed(String topic, int partition, long offset, RecordText record, Removal why) implements HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.REMOVED;
        }
    }

    /**
     * A pass of retention and the cleaner ended.
     *
     * @param segments the first offsets of the segments that are left
     * @param horizons by offset, when each tombstone that the cleaner kept may go
     * @param firstUncleanable where the cleaner had to stop
     */
    record Cleaned(String topic, int partition, List<Long> segments, Map<Long, Long> horizons, long firstUncleanable)
            implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.CLEANED;
        }
    }

    record InstanceStarted(int instance) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.INSTANCE_STARTED;
        }
    }

    record InstanceStopped(int instance, boolean diskKept) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.INSTANCE_STOPPED;
        }
    }

    /** @param previous the instance that ran it before, or 0 */
    record TaskStarted(TaskRef task, int instance, int previous) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.TASK_STARTED;
        }
    }

    record TaskClosed(TaskRef task) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.TASK_CLOSED;
        }
    }

    /**
     * A store starts to read {@code records} of the {@code available} in its changelog, which is null with logging off.
     *
     * @param fromDisk the instance had a copy of the store, with a saved offset to go on from
     * @param from the first offset to read; 0 for a global store, which has one for each partition
     */
    record Restoring(
            String store,
            TaskRef task,
            @Nullable String changelog,
            int records,
            int available,
            boolean fromDisk,
            long from)
            implements Fact {
        public static Restoring fromStart(String store, TaskRef task, @Nullable String changelog, int records) {
            return new Restoring(store, task, changelog, records, records, false, 0);
        }

        @Override
        public FactKind kind() {
            return FactKind.RESTORING;
        }
    }

    record Replayed(String store, TaskRef task, RecordText record) implements HasRecord {
        @Override
        public FactKind kind() {
            return FactKind.REPLAYED;
        }
    }

    record Paused() implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.PAUSED;
        }
    }

    record Resumed() implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.RESUMED;
        }
    }

    /** Local state and internal topics are gone. */
    record ApplicationReset() implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.APPLICATION_RESET;
        }
    }

    /** Kafka goes on in silence, but the user should know. The place is as a node's, with line 0 for none. */
    record Warned(String message, String file, int line) implements Fact {
        public Warned(String message) {
            this(message, "", 0);
        }

        @Override
        public FactKind kind() {
            return FactKind.WARNED;
        }
    }

    /** The application stopped. {@code node} may be empty; the place is as a node's, with line 0 for none. */
    record Failed(String message, String node, String file, int line) implements Fact {
        @Override
        public FactKind kind() {
            return FactKind.FAILED;
        }
    }
}
