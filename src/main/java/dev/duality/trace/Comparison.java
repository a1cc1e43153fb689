package dev.duality.trace;

import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Cached;
import dev.duality.trace.Fact.Dropped;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Fact.Refused;
import dev.duality.trace.Fact.Removed;
import dev.duality.trace.Fact.Replayed;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Plan.TopicKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where two runs of the same steps differ: in what they write to declared topics, drop, or fail on. */
public final class Comparison {
    private final Trace left;
    private final Trace right;
    private final Map<Integer, Set<Integer>> onlyLeft = new HashMap<>();
    private final Map<Integer, Set<Integer>> onlyRight = new HashMap<>();

    public Comparison(Trace left, Trace right) {
        this.left = left;
        this.right = right;
    }

    /** What a step shows of itself, in a form that does not depend on ids, offsets or partitions. */
    private static Optional<List<Object>> outcome(Plan plan, Event event) {
        if (event.fact() instanceof Failed failure) return Optional.of(List.of(failure.message()));
        if (event.fact() instanceof Refused refused) return Optional.of(List.of("refused", refused.record()));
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

    /** Whether an event of the left run has no counterpart in the same step of the right. */
    public boolean onlyLeft(int event) {
        return only(left.stepOf(event), left, right, onlyLeft).contains(event);
    }

    public boolean onlyRight(int event) {
        return only(right.stepOf(event), right, left, onlyRight).contains(event);
    }

    /** The events of a step that only one of the runs has. */
    public List<Event> extra(int step, boolean ofLeft) {
        Set<Integer> ids = ofLeft ? only(step, left, right, onlyLeft) : only(step, right, left, onlyRight);
        return ids.stream().sorted().map((ofLeft ? left : right)::event).toList();
    }

    private static Set<Integer> only(int step, Trace one, Trace other, Map<Integer, Set<Integer>> known) {
        if (step > one.steps() || step > other.steps()) return Set.of();
        return known.computeIfAbsent(step, number -> {
            Map<List<Object>, Integer> spare = new HashMap<>();
            other.step(step)
                    .forEach(event ->
                            outcome(other.plan(), event).ifPresent(outcome -> spare.merge(outcome, 1, Integer::sum)));
            Set<Integer> unmatched = new HashSet<>();
            for (Event event : one.step(step)) {
                outcome(one.plan(), event)
                        .filter(outcome -> spare.merge(outcome, -1, Integer::sum) < 0)
                        .ifPresent(outcome -> unmatched.add(event.id()));
            }
            return unmatched;
        });
    }

    /** Whether two steps, of any two runs, do the same to records and rows. Times and offsets may differ. */
    public static boolean sameEffect(Trace one, int oneStep, Trace other, int otherStep) {
        return effect(one, oneStep).equals(effect(other, otherStep));
    }

    private static List<String> effect(Trace trace, int step) {
        return trace.step(step).stream()
                .flatMap(event -> {
                    Fact fact = event.fact();
                    if (fact instanceof Failed) return Stream.of("failed");
                    if (!(fact instanceof Appended
                            || fact instanceof RowChanged
                            || fact instanceof Cached
                            || fact instanceof Dropped
                            || fact instanceof Removed
                            || fact instanceof Replayed)) {
                        return Stream.empty();
                    }
                    String where = fact instanceof Appended record
                            ? record.topic()
                            : fact instanceof RowChanged row
                                    ? row.store() + row.write() + row.old()
                                    : fact.getClass().getSimpleName();
                    return Stream.of(where + " " + event.record().withTimestamp(0));
                })
                .sorted()
                .toList();
    }
}
