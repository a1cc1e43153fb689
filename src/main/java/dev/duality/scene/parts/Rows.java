package dev.duality.scene.parts;

import dev.duality.lesson.DropReason;
import dev.duality.scene.parts.Row.Standing;
import dev.duality.scene.parts.Row.Tone;
import dev.duality.support.Times;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.ApplicationReset;
import dev.duality.trace.Fact.Cached;
import dev.duality.trace.Fact.Dropped;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.LookedUp;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Fact.SideBySideRead;
import dev.duality.trace.PartitionLog;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.Recovery;
import dev.duality.trace.TaskRef;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.findings.DropFindings;
import dev.duality.trace.findings.WaitFindings;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.Write;
import dev.duality.trace.words.DisplayText;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Says how an event reads as a line of a list: what this step did to it, or what it waits for. */
public final class Rows {
    private final StepSnapshot snapshot;
    private final boolean timed;
    private final boolean reset;
    // By a record's event, the event of this step that reads it, or decides on it.
    private final Map<Integer, Integer> reads = new HashMap<>();
    private final Map<Integer, Integer> markers = new HashMap<>();

    /** With {@code timed}, a record that has nothing else to say gives its timestamp. */
    public Rows(StepSnapshot snapshot, boolean timed) {
        this.snapshot = snapshot;
        this.timed = timed;
        reset = snapshot.happened(ApplicationReset.class::isInstance).findAny().isPresent();
        for (Event event : snapshot.events()) {
            if (event.fact() instanceof Fact.Consumed) reads.put(event.cause(), event.id());
            if (event.fact() instanceof Recovery.Marker marker) {
                marker.records().values().forEach(record -> markers.put(record, event.id()));
            }
        }
    }

    /** The failure, if the application has stopped at this record: the one that its task would read again. */
    private Optional<Event> failureAt(Event record) {
        if (snapshot.state().failure().isEmpty()) return Optional.empty();
        return snapshot.trace().failures().stream()
                .filter(failure -> snapshot.state().includes(failure.id()))
                .reduce((first, last) -> last)
                .filter(failure ->
                        Lineage.nearestRecord(snapshot.trace(), failure.id()).equals(Optional.of(record)));
    }

    private int ofThisStep(Event event) {
        return snapshot.inThisStep(event.id()) ? event.id() : Event.NONE;
    }

    /** This step's marker that ended a record's transaction. */
    int markerOf(Event record) {
        return markers.getOrDefault(record.id(), Event.NONE);
    }

    public boolean reset() {
        return reset;
    }

    /** {@code mixed} is for a list that has the records of several partitions. */
    public Row ofRecord(Event event, boolean mixed) {
        Appended at = (Appended) event.fact();
        PartitionLog log = snapshot.state().log(at.topic(), at.partition());
        Event removal = log.removed().get(at.offset());
        Row row = Row.of(String.valueOf(event.id()), removal == null ? event : removal, at.record())
                .led(String.valueOf(at.offset()));
        if (removal != null) return row.standing(Standing.GONE).remarking(Tone.QUIET, "removed");
        Optional<Event> failure = failureAt(event);
        if (failure.isPresent()) return row.remarking(Tone.BAD, "✗ stuck", "✗").changedBy(ofThisStep(failure.get()));
        row = row.changedBy(markerOf(event));
        if (log.isAborted(at.offset())) return row.standing(Standing.GONE).remarking(Tone.BAD, "aborted");
        if (log.transactions().open().contains(at.offset())) return row.remarking(Tone.WAITING, "open");
        if (log.reading().repeated().contains(at.offset()) && reads.containsKey(event.id())) {
            return row.remarking(Tone.BAD, "read again", "again").changedBy(reads.get(event.id()));
        }
        if (log.reading().committed() >= 0
                && at.offset() >= log.reading().committed()
                && at.offset() < log.consumed()) {
            return row.remarking(Tone.WAITING, "uncommitted");
        }
        String partition = "p" + at.partition();
        if ((snapshot.state().paused()
                        || (snapshot.state().failure().isPresent()
                                && log.reading().committed() >= 0))
                && snapshot.plan().isRead(at.topic())
                && !snapshot.plan().isGlobal(at.topic())
                && at.offset() >= log.consumed()) {
            return row.remarking(Tone.WAITING, "unread");
        }
        if (mixed) {
            return timed
                    ? row.remarking(Tone.QUIET, partition + " · " + time(event), partition)
                    : row.remarking(Tone.QUIET, partition);
        }
        return withTime(row, event);
    }

    private static String time(Event event) {
        return Times.brief(event.record().timestamp());
    }

    private Row withTime(Row row, Event sent) {
        if (snapshot.sentByUser(sent)) {
            return timed
                    ? row.remarking(Tone.NOTED, "yours · " + time(sent), "yours")
                    : row.remarking(Tone.NOTED, "yours");
        }
        return timed ? row.remarking(Tone.QUIET, time(row.event())) : row;
    }

    Row ofReading(Event event, int index) {
        SideBySideRead read = (SideBySideRead) event.fact();
        Row row = Row.of(String.valueOf(event.id()), event, read.record()).led(String.valueOf(index));
        if (read.write() == null) return withTime(row, snapshot.trace().event(event.cause()));
        return withVerb(row, read.write());
    }

    private static Row withVerb(Row row, Write write) {
        String verb =
                switch (write) {
                    case INSERT -> "+ insert";
                    case UPDATE -> "~ update";
                    case DELETE, NOTHING_TO_DELETE -> "− delete";
                    case EXPIRE, TOO_OLD -> "− expired";
                    case RESTORE -> "+ restored";
                    case ON_DISK -> "kept on disk";
                };
        Tone tone =
                write.removes() || write == Write.ON_DISK ? Tone.QUIET : write == Write.UPDATE ? Tone.NOTED : Tone.GOOD;
        return row.remarking(tone, verb, write == Write.ON_DISK ? "kept" : verb.substring(0, 1));
    }

    /** A row keeps its id through a restart, although the trace gives it a new slot. */
    static String id(TaskRef task, RecordText record) {
        return task + "/" + Wording.shortened(String.valueOf(record.fullKey()), 200);
    }

    /** {@code verbs} names this step's write, for a view in which no gate does. */
    Row ofStored(Event event, boolean verbs) {
        InStore stored = (InStore) event.fact();
        Row row = Row.of(id(stored.task(), stored.record()), event, stored.record());
        if (stored instanceof Cached entry) {
            return entry.writes() == 1 || snapshot.asking()
                    ? row.remarking(Tone.WAITING, "dirty")
                    : row.replacing(entry.old())
                            .remarking(Tone.WAITING, entry.writes() + " writes", "×" + entry.writes());
        }
        if (stored instanceof Flushed flush) {
            String verb = flush.evicted()
                            && flush.record().value() != null
                            && snapshot.plan().store(flush.store()).kind() == StoreKind.KEY_VALUE
                    ? "flushed, evicted"
                    : "flushed";
            if (snapshot.state().clean(flush.store()).contains(event)) {
                return row.standing(Standing.FADED)
                        .remarking(Tone.QUIET, snapshot.inThisStep(event.id()) ? "flushed, clean" : "clean", "clean");
            }
            return row.standing(Standing.GONE).remarking(Tone.QUIET, verb, "flushed");
        }
        if (stored instanceof RowChanged change) return ofChange(event, change, verbs);
        return Row.of(row.id() + "@" + stored.record().timestamp(), event, stored.record())
                .remarking(Tone.QUIET, "from " + time(event), time(event));
    }

    private Row ofChange(Event event, RowChanged change, boolean verbs) {
        StoreKind kind = change.task().isReader()
                ? StoreKind.KEY_VALUE
                : snapshot.plan().store(change.store()).kind();
        boolean gone = change.write().removes();
        RecordText record = gone ? change.record().withValue(change.old()) : change.record();
        boolean duplicates = kind == StoreKind.JOIN || kind == StoreKind.UNMATCHED;
        Row row = Row.of(id(change.task(), record) + (duplicates ? "@" + record.timestamp() : ""), event, record)
                .replacing(showsOld(event, change) ? change.old() : null);
        if (gone) {
            row = row.standing(Standing.GONE);
            return kind == StoreKind.BUFFER || kind == StoreKind.UNMATCHED
                    ? row.remarking(Tone.QUIET, "has left")
                    : withVerb(row, change.write());
        }
        // A stopped application had no rows to compare with.
        if (reset && !snapshot.trace().state(snapshot.step() - 1).instances().isEmpty()) {
            return comparedWithBefore(row, change);
        }
        if (change.due() >= 0) {
            return row.remarking(
                    Tone.WAITING,
                    new WaitFindings(snapshot.trace(), snapshot.state())
                            .ofRow(event)
                            .label(),
                    "waits");
        }
        boolean restored = change.write() == Write.RESTORE || change.write() == Write.ON_DISK;
        if (change.write() == Write.ON_DISK
                && snapshot.happened(fact -> fact instanceof Recovery.Promoted standby
                                && standby.task().equals(change.task()))
                        .findAny()
                        .isPresent()) {
            return row.remarking(Tone.GOOD, "already here", "kept");
        }
        if (snapshot.inThisStep(event.id()) && (verbs || restored)) return withVerb(row, change.write());
        return kind == StoreKind.JOIN || kind == StoreKind.VERSIONED ? row.remarking(Tone.QUIET, time(event)) : row;
    }

    /** An old value that equals the new one tells of a write only while it happens. */
    private boolean showsOld(Event event, RowChanged change) {
        return change.write() == Write.UPDATE
                && !snapshot.options().showsBytesOf(change.store(), false)
                && (snapshot.inThisStep(event.id())
                        || !Objects.equals(change.old(), change.record().value()));
    }

    private Row comparedWithBefore(Row row, RowChanged change) {
        String was = snapshot
                .trace()
                .state(snapshot.step() - 1)
                .rows(change.store())
                .of(change.task(), change.record().key())
                .stream()
                .filter(old ->
                        Objects.equals(old.record().window(), change.record().window()))
                .findFirst()
                .map(old -> DisplayText.value(old.record().value()))
                .orElse("none");
        return was.equals(DisplayText.value(row.record().value()))
                ? row.replacing(null).remarking(Tone.GOOD, "same as before", "same")
                : row.replacing(null)
                        .remarking(Tone.NOTED, "before the reset: " + was, "before: " + was, "was " + was, "differs");
    }

    Row ofDrop(Event event) {
        return Row.of(String.valueOf(event.id()), event, event.record())
                .standing(Standing.FADED)
                .remarking(
                        isFault(event) ? Tone.BAD : Tone.QUIET,
                        DropFindings.of(snapshot.trace(), event).label());
    }

    /** Red is for failures and misses, and not for an operator that does what it is for. */
    public static boolean isFault(Event drop) {
        return !(drop.fact() instanceof Dropped dropped)
                || !EnumSet.of(DropReason.FILTERED, DropReason.NO_BRANCH, DropReason.NOT_FORWARDED)
                        .contains(dropped.reason());
    }

    static Row ofMiss(Event lookup) {
        String words =
                lookup.fact() instanceof LookedUp asked ? (asked.asOf() ? "no version" : "no row") : "no partner";
        return Row.of("missing/" + lookup.id(), lookup, lookup.record().withValue("✗ " + words))
                .standing(Standing.MISSING);
    }
}
