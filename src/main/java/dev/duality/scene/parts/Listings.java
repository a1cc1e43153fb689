package dev.duality.scene.parts;

import static java.util.stream.Collectors.toSet;

import dev.duality.support.BinarySearch;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Fetched;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Fact.Forwarded;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.LookedUp;
import dev.duality.trace.Fact.Replayed;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.PartitionLog;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.RunState;
import dev.duality.trace.StoreRows;
import dev.duality.trace.TaskRef;
import dev.duality.trace.UnstoredRow;
import dev.duality.trace.causes.JoinPartners;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists what topics, stores and trays hold after one step. */
public final class Listings {
    /** Rows that a step has taken away stay on show for that step, struck out; a reset may take thousands. */
    private static final int MOST_GONE = 12;

    private static final int MOST_MISSES = 2;
    private static final int MOST_DROPS = 50;
    private static final int MOST_SEARCHED = 100;

    private final StepSnapshot snapshot;
    private final RunState state;
    private final Rows rows;
    private final RebuiltRows rebuilt;
    private final Map<List<Object>, List<Event>> touches = new HashMap<>();

    public Listings(StepSnapshot snapshot, boolean timed) {
        this.snapshot = snapshot;
        state = snapshot.state();
        rows = new Rows(snapshot, timed);
        rebuilt = new RebuiltRows(snapshot, rows.reset());
        for (Event event : snapshot.events()) {
            if (event.fact() instanceof InStore row) touch(row.store(), row.task(), event);
            if (event.fact() instanceof LookedUp lookup) touch(lookup.store(), lookup.storeTask(), event);
            if (event.fact() instanceof Fetched fetch) touch(fetch.store(), fetch.task(), event);
        }
    }

    private void touch(String store, TaskRef task, Event event) {
        touches.computeIfAbsent(List.of(store, task), any -> new ArrayList<>()).add(event);
    }

    private List<Event> touches(String store, TaskRef task) {
        return touches.getOrDefault(List.of(store, task), List.of());
    }

    public Listing partition(String topic, int partition) {
        return Listing.of(state.log(topic, partition).records(), event -> rows.ofRecord(event, false));
    }

    /** All partitions, in order of arrival. */
    public Listing topic(String topic) {
        boolean mixed = snapshot.plan().topic(topic).partitions() > 1;
        return Listing.of(state.arrivals(topic), event -> rows.ofRecord(event, mixed));
    }

    /** What a consumer gets. It cannot tell a record that will be aborted, or has been, from any other. */
    public Listing consumed(String topic, boolean committedOnly) {
        List<Event> all = state.arrivals(topic);
        return Listing.of(
                !committedOnly
                        ? all
                        : all.stream()
                                .filter(event -> event.fact() instanceof Fact.Appended at
                                        && state.log(topic, at.partition()).isCommitted(at.offset()))
                                .toList(),
                event -> Row.of(String.valueOf(event.id()), event, event.record())
                        .led(String.valueOf(PartitionLog.offsetOf(event)))
                        .changedBy(committedOnly ? rows.markerOf(event) : Event.NONE));
    }

    public Listing readings(List<Event> events) {
        return new Listing(
                events.size(), index -> rows.ofReading(events.get(index), index), events.size() - 1, events.size());
    }

    /** For a view that has no gates to tell what was written. */
    public Listing storeWithVerbs(String store, List<TaskRef> tasks) {
        return withMisses(
                Listing.joined(tasks.stream()
                        .map(task ->
                                withLost(share(state.rows(store), store, task, true, Listings::removes), store, task))
                        .toList()),
                store,
                tasks);
    }

    /** A versioned store lists its versions. A lookup that found nothing adds an empty slot. */
    public Listing storeWithMisses(StoreInfo store, List<TaskRef> tasks) {
        boolean versioned = store.kind() == StoreKind.VERSIONED;
        Listing listing = Listing.joined(tasks.stream()
                .map(task -> share(
                        versioned ? state.versions(store.name()) : state.rows(store.name()),
                        store.name(),
                        task,
                        false,
                        fact -> !versioned && removes(fact)))
                .toList());
        return withMisses(listing, store.name(), tasks);
    }

    private Listing withMisses(Listing held, String store, List<TaskRef> tasks) {
        Listing listing = held;
        for (Event miss : tasks.stream()
                .flatMap(task -> touches(store, task).stream())
                .filter(this::missed)
                .limit(MOST_MISSES)
                .toList()) {
            // Next to the rows of its key, if there are any, since those are why the miss surprises.
            Listing known = listing;
            int at = IntStream.range(0, Math.min(known.size(), MOST_SEARCHED))
                    .filter(index -> Objects.equals(
                            known.row().apply(index).record().key(),
                            miss.record().key()))
                    .max()
                    .orElse(known.size() - 1);
            listing = listing.inserting(at + 1, Rows.ofMiss(miss));
        }
        return listing;
    }

    /** The dirty entries, and the clean ones that a flush has left. */
    public Listing cache(String store, List<TaskRef> tasks) {
        StoreRows held = state.cached(store);
        Set<Fact> clean = state.clean(store).stream().map(Event::fact).collect(toSet());
        return Listing.joined(tasks.stream()
                .map(task -> share(held, store, task, false, fact -> fact instanceof Flushed && !clean.contains(fact)))
                .toList());
    }

    private static boolean removes(Fact fact) {
        return fact instanceof RowChanged row && (row.write() == Write.DELETE || row.write() == Write.EXPIRE);
    }

    private boolean missed(Event event) {
        return event.fact() instanceof LookedUp
                ? event.record().value() == null && !JoinPartners.isForUnsubscribe(snapshot.trace(), event)
                : event.fact() instanceof Fetched
                        && JoinPartners.matched(snapshot.trace(), event).isEmpty();
    }

    private Listing share(StoreRows all, String store, TaskRef task, boolean verbs, Predicate<Fact> gone) {
        List<Event> held = all.of(task);
        List<Event> touched = touches(store, task);
        List<Event> ghosts = touched.stream()
                .filter(event -> gone.test(event.fact()))
                .limit(MOST_GONE)
                .sorted(StoreRows.BY_PLACE.reversed())
                .toList();
        Listing listing = Listing.of(held, event -> rows.ofStored(event, verbs));
        for (Event ghost : ghosts) listing = listing.inserting(placeOf(ghost, held), rows.ofStored(ghost, verbs));
        for (int i = touched.size() - 1; i >= 0; i--) {
            Optional<Event> row = rowOf(touched.get(i));
            if (row.isPresent()) {
                long before = ghosts.stream()
                        .filter(ghost -> StoreRows.BY_PLACE.compare(ghost, row.get()) < 0)
                        .count();
                return listing.focusedOn(placeOf(row.get(), held) + (int) before);
            }
        }
        return listing.focusedOn(-1);
    }

    /** The row that an event wrote or found. */
    private Optional<Event> rowOf(Event event) {
        if (event.fact() instanceof InStore) {
            return Optional.of(event)
                    .filter(any -> !(event.fact() instanceof RowChanged row && row.write() == Write.EXPIRE));
        }
        List<Event> found = event.fact() instanceof Fetched
                ? JoinPartners.matched(snapshot.trace(), event)
                : Lineage.rowsRead(snapshot.trace(), event);
        return found.stream().reduce((first, last) -> last);
    }

    private static int placeOf(Event row, List<Event> held) {
        return BinarySearch.first(held, other -> StoreRows.BY_PLACE.compare(other, row) >= 0);
    }

    /** The table that a node with no store stands for. */
    public Listing unstored(String node, List<TaskRef> tasks) {
        return Listing.joined(tasks.stream().map(task -> unstored(node, task)).toList());
    }

    private Listing unstored(String node, TaskRef task) {
        List<UnstoredRow> held = state.unstoredRows(task, node);
        Listing listing = Listing.of(
                held,
                row -> Row.of(
                                Rows.id(task, row.event().record()),
                                row.event(),
                                row.event().record())
                        .replacing(row.old()));
        Optional<Event> last = snapshot.happened(fact -> fact instanceof Forwarded forward
                        && forward.task().equals(task)
                        && forward.node().equals(node))
                .reduce((a, b) -> b);
        if (last.isEmpty()) return listing.focusedOn(-1);
        RecordText record = last.get().record();
        int at = UnstoredRow.indexOf(held, record);
        if (record.value() != null) return listing.focusedOn(at);
        List<UnstoredRow> before = snapshot.trace().state(snapshot.step() - 1).unstoredRows(task, node);
        int was = UnstoredRow.indexOf(before, record);
        return UnstoredRow.holds(before, was, record)
                ? listing.inserting(
                        at,
                        Row.of(
                                        Rows.id(task, record),
                                        last.get(),
                                        before.get(was).event().record())
                                .standing(Row.Standing.GONE))
                : listing.focusedOn(at);
    }

    /** The latest of several nodes' drops, in order. */
    public Listing drops(List<List<Event>> byNode) {
        List<Event> latest = byNode.stream()
                .flatMap(drops -> IntStream.range(Math.max(0, drops.size() - MOST_DROPS), drops.size())
                        .mapToObj(drops::get))
                .sorted(Comparator.comparingInt(Event::id))
                .toList();
        return new Listing(
                latest.size(),
                index -> rows.ofDrop(latest.get(index)),
                latest.size() - 1,
                byNode.stream().mapToInt(List::size).sum());
    }

    /** A row that a restart or a reset has not brought back would otherwise just vanish. */
    private Listing withLost(Listing held, String store, TaskRef task) {
        Listing listing = held;
        for (Row row : rebuilt.missing(store, task, MOST_GONE)) listing = listing.inserting(listing.size(), row);
        return listing;
    }

    /** What this step had put in a row before an event did. */
    List<Event> earlierWrites(Event last) {
        if (!snapshot.inThisStep(last.id())) return List.of();
        if (last.fact() instanceof Replayed replay) {
            return rebuilt.replays(replay.store(), replay.task(), replay.record(), last);
        }
        if (!(last.fact() instanceof InStore row)) return List.of();
        List<Event> all = touches(row.store(), row.task());
        Stream<Event> writes = all.subList(Math.max(0, all.size() - MOST_SEARCHED), all.size()).stream()
                .filter(event -> event.id() < last.id()
                        && event.fact() instanceof InStore earlier
                        && earlier.slot() == row.slot()
                        && earlier.record().value() != null
                        && (earlier.kind() == row.kind() || row instanceof Flushed));
        return Stream.concat(rebuilt.replays(row.store(), row.task(), row.record(), last).stream(), writes)
                .toList();
    }

    /** Whether a row's store, or a record's topic, was emptied as the step began. */
    boolean wiped(Event row) {
        if (row.fact() instanceof Appended record) {
            return rows.reset() && snapshot.plan().topic(record.topic()).kind() != TopicKind.DECLARED;
        }
        return row.fact() instanceof InStore held
                ? rebuilt.wiped(held.store(), held.task())
                : row.fact() instanceof Replayed replay && rebuilt.wiped(replay.store(), replay.task());
    }

    boolean cameWithStandby(Event row) {
        return row.fact() instanceof RowChanged change
                && change.write() == Write.ON_DISK
                && rebuilt.promoted(change.task());
    }
}
