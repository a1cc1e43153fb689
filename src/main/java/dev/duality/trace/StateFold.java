package dev.duality.trace;

import dev.duality.support.GrowingList;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.AtNode;
import dev.duality.trace.Fact.CacheSize;
import dev.duality.trace.Fact.Cached;
import dev.duality.trace.Fact.Cleaned;
import dev.duality.trace.Fact.Consumed;
import dev.duality.trace.Fact.Dropped;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Fact.Forwarded;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.InstanceStarted;
import dev.duality.trace.Fact.InstanceStopped;
import dev.duality.trace.Fact.ReaderAssigned;
import dev.duality.trace.Fact.Refused;
import dev.duality.trace.Fact.Removed;
import dev.duality.trace.Fact.Restoring;
import dev.duality.trace.Fact.Rolled;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Fact.Scheduled;
import dev.duality.trace.Fact.SideBySideRead;
import dev.duality.trace.Fact.StoreTime;
import dev.duality.trace.Fact.StreamTime;
import dev.duality.trace.Fact.TaskClosed;
import dev.duality.trace.Fact.TaskStarted;
import dev.duality.trace.Fact.UnmatchedScan;
import dev.duality.trace.Fact.VersionPut;
import dev.duality.trace.Fact.WallClock;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.RunState.Clock;
import dev.duality.trace.RunState.Partition;
import dev.duality.trace.RunState.Share;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.TreePVector;

/** Applies events, one by one, to a {@link RunState} that is being made. */
final class StateFold {
    private final RunState state;

    StateFold(RunState state) {
        this.state = state;
    }

    void apply(Event event) {
        changeFor(event).run();
    }

    /** A switch expression, so that a new kind of fact does not compile until it has a case here. */
    private Runnable changeFor(Event event) {
        Fact fact = event.fact();
        return switch (fact.kind()) {
            case APPENDED -> () -> append(event, (Appended) fact);
            case CONSUMED -> () -> consume((Consumed) fact);
            case ROLLED -> () -> roll((Rolled) fact);
            case REMOVED -> () -> remove(event, (Removed) fact);
            case CLEANED -> () -> clean((Cleaned) fact);
            case SIDE_BY_SIDE_READ -> () -> readSideBySide(event, (SideBySideRead) fact);
            case ROW_CHANGED -> () -> changeRow(event, (RowChanged) fact);
            case VERSION_PUT -> () -> putVersion(event, (VersionPut) fact);
            case CACHED -> () -> cache(event, (Cached) fact);
            case FLUSHED -> () -> flush(event, (Flushed) fact);
            case RESTORING -> () -> restore((Restoring) fact);
            case STREAM_TIME -> () -> moveClock((StreamTime) fact);
            case STORE_TIME -> () -> moveStoreTime((StoreTime) fact);
            case UNMATCHED_SCAN -> () -> noteScan((UnmatchedScan) fact);
            case SCHEDULED ->
                () -> state.schedules = state.schedules.plus(((Scheduled) fact).task(), ((Scheduled) fact).schedules());
            case WALL_CLOCK -> () -> state.wallClock = ((WallClock) fact).time();
            case INSTANCE_STARTED -> () -> start(((InstanceStarted) fact).instance());
            case MARKER ->
                () -> changeLog(
                        ((Recovery.Marker) fact).topic(), ((Recovery.Marker) fact).partition(), log -> log.mark(event));
            case OFFSET_COMMITTED -> () -> commit((Recovery.OffsetCommitted) fact);
            case LEFT_ON_DISK ->
                () -> state.leftOnDisk = state.leftOnDisk.plus(
                        ((Recovery.LeftOnDisk) fact).instance(), ((Recovery.LeftOnDisk) fact).stores());
            case REPLANNED -> () -> replan(((Recovery.Replanned) fact).plan());
            case INSTANCE_STOPPED -> () -> state.instances = state.instances.minus(((InstanceStopped) fact).instance());
            case TASK_STARTED -> () -> assign(((TaskStarted) fact).task(), ((TaskStarted) fact).instance());
            case READER_ASSIGNED -> () -> assign(((ReaderAssigned) fact).reader(), ((ReaderAssigned) fact).instance());
            case TASK_CLOSED -> () -> close(((TaskClosed) fact).task());
            case PAUSED -> () -> state.paused = true;
            case RESUMED -> () -> state.paused = false;
            case APPLICATION_RESET -> this::reset;
            case FAILED -> () -> state.failure = (Failed) fact;
            case CACHE_SIZE -> () -> weigh((CacheSize) fact);
            case REFUSED -> () -> state.refusals = withEvent(state.refusals, ((Refused) fact).topic(), event);
            case DROPPED -> () -> state.drops = withEvent(state.drops, nodeOf((Dropped) fact), event);
            case FORWARDED -> () -> forward(event, (Forwarded) fact);
            case ENTERED,
                    LATE,
                    LOOKED_UP,
                    FETCHED,
                    PUNCTUATED,
                    SIDE_BY_SIDE_SKIP,
                    COMMITTED,
                    REPLAYED,
                    CRASHED,
                    PROMOTED,
                    WARNED -> () -> {};
        };
    }

    private void append(Event event, Appended record) {
        changeLog(record.topic(), record.partition(), log -> log.append(event));
        // With one partition, its log already is the order of arrival.
        if (state.plan.topic(record.topic()).partitions() > 1) {
            state.arrivals = withEvent(state.arrivals, record.topic(), event);
        }
    }

    private static RunState.TaskNode nodeOf(AtNode fact) {
        return new RunState.TaskNode(fact.task(), fact.node());
    }

    private void forward(Event event, Forwarded forward) {
        if (!state.plan.node(forward.node()).isUnstoredTable()) return;
        state.unstoredRows = state.unstoredRows.plus(
                nodeOf(forward),
                UnstoredRow.after(state.unstoredRows.getOrDefault(nodeOf(forward), TreePVector.empty()), event));
    }

    private void consume(Consumed read) {
        changeLog(
                read.topic(),
                read.partition(),
                log -> log.consume(read.offset(), read.task().isGlobal()));
    }

    private void commit(Recovery.OffsetCommitted at) {
        changeLog(at.topic(), at.partition(), log -> log.commit(at.offset()));
    }

    private void start(int instance) {
        state.instances = state.instances.plus(instance);
        state.leftOnDisk = state.leftOnDisk.minus(instance);
        state.failure = null;
    }

    private void replan(Plan next) {
        for (Plan.TopicInfo topic : next.topics().values()) {
            if (topic.partitions() > 1 && !state.arrivals.containsKey(topic.name())) {
                state.arrivals = state.arrivals.plus(
                        topic.name(), state.log(topic.name(), 0).records());
            }
        }
        // The same name may now be another operator's.
        if (!next.nodes().equals(state.plan.nodes())) {
            state.drops = HashTreePMap.empty();
            state.unstoredRows = HashTreePMap.empty();
        }
        state.plan = next;
    }

    private void roll(Rolled roll) {
        changeLog(roll.topic(), roll.partition(), log -> log.roll(roll.base()));
    }

    private void remove(Event event, Removed gone) {
        changeLog(gone.topic(), gone.partition(), log -> log.remove(gone.offset(), event));
    }

    private void clean(Cleaned pass) {
        changeLog(pass.topic(), pass.partition(), log -> log.cleaned(pass));
    }

    private void readSideBySide(Event event, SideBySideRead read) {
        if (read.write() == null) {
            state.streams = withEvent(state.streams, read.topic(), event);
        } else {
            state.changes = withEvent(state.changes, read.topic(), event);
        }
    }

    private void changeRow(Event event, RowChanged row) {

        StoreRows rows = state.rows(row.store());
        state.rows = state.rows.plus(row.store(), row.write().removes() ? rows.remove(row) : rows.put(event));
    }

    private void putVersion(Event event, VersionPut version) {

        state.versions = state.versions.plus(
                version.store(), state.versions(version.store()).put(event));
    }

    private void moveStoreTime(StoreTime time) {
        state.newestInStore = state.newestInStore.plus(new Share(time.store(), time.task()), time.time());
    }

    private void noteScan(UnmatchedScan scan) {
        state.scans = state.scans.plus(new Share(scan.store(), scan.task()), scan);
    }

    private void cache(Event event, Cached entry) {
        state.dirty = state.dirty.plus(entry.store(), state.dirty(entry.store()).put(event));
        dropClean(
                entry.store(),
                copy -> ((InStore) copy.fact()).task().equals(entry.task())
                        && Objects.equals(copy.record().key(), entry.record().key()));
    }

    private void flush(Event event, Flushed entry) {
        state.dirty = state.dirty.plus(entry.store(), state.dirty(entry.store()).remove(entry));
        if (state.plan.store(entry.store()).kind() != Plan.StoreKind.KEY_VALUE
                || entry.record().value() == null) {
            return;
        }
        List<Event> clean = state.clean(entry.store());
        state.clean = state.clean.plus(
                entry.store(),
                Stream.concat(clean.stream().skip(Math.max(0, clean.size() + 1 - Flushed.FOLLOWED)), Stream.of(event))
                        .toList());
    }

    private void weigh(CacheSize size) {
        state.cacheSizes = state.cacheSizes.plus(size.task(), size);
        dropClean(size.store(), copy -> size.evicted().contains(copy.id()));
    }

    private void dropClean(String store, Predicate<Event> gone) {
        if (state.clean(store).stream().noneMatch(gone)) return;
        state.clean = state.clean.plus(
                store, state.clean(store).stream().filter(gone.negate()).toList());
    }

    private void restore(Restoring restore) {
        state.restores = state.restores.plus(new Share(restore.store(), restore.task()), restore);
    }

    private void moveClock(StreamTime time) {
        state.clocks = state.clocks.plus(new Clock(time.task(), time.node()), time.time());
    }

    private void assign(TaskRef task, int instance) {
        state.owners = state.owners.plus(task, instance);
    }

    private void close(TaskRef task) {
        state.rows = withoutRowsOf(state.rows, task);
        state.dirty = withoutRowsOf(state.dirty, task);
        state.clean
                .keySet()
                .forEach(store ->
                        dropClean(store, copy -> ((InStore) copy.fact()).task().equals(task)));
        state.versions = withoutRowsOf(state.versions, task);
        state.owners = state.owners.minus(task);
        state.cacheSizes = state.cacheSizes.minus(task);
        state.schedules = state.schedules.minus(task);
        state.scans = without(state.scans, share -> share.task().equals(task));
        state.clocks = without(state.clocks, clock -> clock.task().equals(task));
        state.restores = without(state.restores, share -> share.task().equals(task));
        state.newestInStore = without(state.newestInStore, share -> share.task().equals(task));
    }

    private void reset() {
        state.rows = HashTreePMap.empty();
        state.streams = HashTreePMap.empty();
        state.drops = HashTreePMap.empty();
        state.unstoredRows = HashTreePMap.empty();
        state.changes = HashTreePMap.empty();
        for (Partition partition : state.logs.keySet()) {
            if (state.plan.topic(partition.topic()).kind() == TopicKind.DECLARED) {
                changeLog(partition.topic(), partition.number(), log -> log.with(PartitionLog.Reading.NONE));
            } else {
                state.logs = state.logs.minus(partition);
                state.arrivals = state.arrivals.minus(partition.topic());
            }
        }
    }

    private void changeLog(String topic, int partition, UnaryOperator<PartitionLog> change) {
        state.logs = state.logs.plus(new Partition(topic, partition), change.apply(state.log(topic, partition)));
    }

    private static <K> PMap<K, GrowingList<Event>> withEvent(PMap<K, GrowingList<Event>> lists, K name, Event event) {
        return lists.plus(name, lists.getOrDefault(name, GrowingList.empty()).plus(event));
    }

    private static <K, V> PMap<K, V> without(PMap<K, V> map, Predicate<K> gone) {
        return map.minusAll(map.keySet().stream().filter(gone).toList());
    }

    private static PMap<String, StoreRows> withoutRowsOf(PMap<String, StoreRows> stores, TaskRef task) {
        PMap<String, StoreRows> left = stores;
        for (Map.Entry<String, StoreRows> store : stores.entrySet()) {
            if (!store.getValue().of(task).isEmpty()) {
                left = left.plus(store.getKey(), store.getValue().without(task::equals));
            }
        }
        return left;
    }
}
