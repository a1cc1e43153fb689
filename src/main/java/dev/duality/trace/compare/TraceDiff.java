package dev.duality.trace.compare;

import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Fact.Refused;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.RunState;
import dev.duality.trace.Trace;
import dev.duality.trace.values.Write;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where two runs of the same steps differ: in what they write to declared topics and to the stores that both have, or fail on. */
public final class TraceDiff {
    private static final int NEARBY = 200;

    private final Trace left;
    private final Trace right;
    private final Map<Integer, Set<Integer>> onlyLeft = new HashMap<>();
    private final Map<Integer, Set<Integer>> onlyRight = new HashMap<>();

    public TraceDiff(Trace left, Trace right) {
        this.left = left;
        this.right = right;
    }

    /**
     * What an event contributes to a comparison, in a form that does not depend on ids, offsets or partitions; empty if
     * nothing.
     */
    private static Optional<List<Object>> outcome(Plan plan, Plan other, Event event) {
        if (event.fact() instanceof Failed failure) return Optional.of(List.of(failure.message()));
        if (event.fact() instanceof Refused refused) return Optional.of(List.of("refused", refused.record()));
        if (event.fact() instanceof RowChanged row) {
            // Waiting, expiring and restoring are left out: two runs may differ in those and still give the same
            // results.
            boolean written = row.write() == Write.INSERT || row.write() == Write.UPDATE || row.write() == Write.DELETE;
            boolean comparable = Stream.of(plan, other)
                    .map(one -> one.stores().get(row.store()))
                    .allMatch(store ->
                            store != null && !store.global() && store.kind().cacheable());
            return written && comparable
                    ? Optional.of(List.of(row.store(), row.record().withTimestamp(0)))
                    : Optional.empty();
        }
        return event.as(Appended.class)
                .filter(record -> plan.topic(record.topic()).kind() == TopicKind.DECLARED)
                .map(record -> List.of(record.topic(), record.record()));
    }

    public boolean differsAt(int step) {
        return !only(step, left, right, onlyLeft).isEmpty()
                || !only(step, right, left, onlyRight).isEmpty();
    }

    public OptionalInt firstDifference() {
        return IntStream.rangeClosed(0, Math.min(left.steps(), right.steps()))
                .filter(this::differsAt)
                .findFirst();
    }

    /** Rows are compared only in the stores that both runs have. */
    public boolean sameStores() {
        return left.plan().stores().keySet().equals(right.plan().stores().keySet());
    }

    /** The same comparison, seen from the other run. */
    public TraceDiff reversed() {
        return new TraceDiff(right, left);
    }

    public Trace own() {
        return left;
    }

    public Trace other() {
        return right;
    }

    /**
     * Whether the right run, after a step, lacks a record or a row that the left one has. What it got sooner or later
     * than the left one did is no difference any more.
     */
    public boolean lacks(Event event, int step) {
        if (step > right.steps() || outcome(left.plan(), right.plan(), event).isEmpty()) return false;
        RunState now = right.state(step);
        if (event.fact() instanceof RowChanged row) {
            boolean same = now.tasksHolding(right.plan().store(row.store())).stream()
                    .flatMap(task -> now.rows(row.store()).of(task, row.record().key()).stream())
                    .filter(other ->
                            Objects.equals(other.record().window(), row.record().window()))
                    .anyMatch(other -> row.record().value() == null
                            || row.record().value().equals(other.record().value()));
            return same == (row.record().value() == null);
        }
        if (!(event.fact() instanceof Appended record)
                || !only(left.stepOf(event.id()), left, right, onlyLeft).contains(event.id())) {
            return false;
        }
        List<Event> others = now.arrivals(record.topic());
        return IntStream.range(Math.max(0, others.size() - NEARBY), others.size())
                .mapToObj(others::get)
                .noneMatch(other -> other.record().equals(record.record())
                        && only(right.stepOf(other.id()), right, left, onlyRight)
                                .contains(other.id()));
    }

    private static Set<Integer> only(int step, Trace one, Trace other, Map<Integer, Set<Integer>> known) {
        if (step > one.steps() || step > other.steps()) return Set.of();
        return known.computeIfAbsent(step, number -> {
            Map<List<Object>, Integer> spare = new HashMap<>();
            other.step(step)
                    .forEach(event -> outcome(other.plan(), one.plan(), event)
                            .ifPresent(outcome -> spare.merge(outcome, 1, Integer::sum)));
            Set<Integer> unmatched = new HashSet<>();
            for (Event event : one.step(step)) {
                outcome(one.plan(), other.plan(), event)
                        .filter(outcome -> spare.merge(outcome, -1, Integer::sum) < 0)
                        .ifPresent(outcome -> unmatched.add(event.id()));
            }
            return unmatched;
        });
    }
}
