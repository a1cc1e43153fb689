package dev.duality.scene.time;

import dev.duality.scene.draw.TimeScale;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Consumed;
import dev.duality.trace.Fact.Fetched;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.VersionPut;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.RunState;
import dev.duality.trace.Trace;
import dev.duality.trace.values.TimeSpan;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The events that the event-time view draws. It spans the steps round the playhead, later ones too, so that the axis and
 * the stacking hold still while the user steps; only what has happened is shown.
 *
 * @param times by a record's event, the time that its reader's extractor gave it
 */
record TimeViewEvents(Plan plan, List<Event> events, Map<Integer, Long> times) {
    private static final int STEPS = 40;
    /** One record of a busy key may join with thousands. */
    private static final int EVENTS_AT_EACH_END = 60;

    private static final int MOST_FOLDS = 4;
    /** How many times longer than all the rest an empty stretch must be to fold. */
    private static final int FOLDS_FROM = 4;

    static TimeViewEvents of(StepSnapshot snapshot) {
        Trace trace = snapshot.trace();
        int last = trace.steps() <= STEPS
                ? trace.steps()
                : Math.min(trace.steps(), (snapshot.step() + STEPS / 2 - 1) / (STEPS / 2) * (STEPS / 2));
        List<Event> events = IntStream.rangeClosed(
                        Math.max(Math.max(1, trace.stepOf(trace.plan().since())), last - STEPS + 1), last)
                .mapToObj(step ->
                        trace.endsOfStep(step, trace.steps() <= STEPS ? 4 * EVENTS_AT_EACH_END : EVENTS_AT_EACH_END))
                .flatMap(List::stream)
                .toList();
        Map<Integer, Long> times = new HashMap<>();
        for (Event event : events) {
            if (event.fact() instanceof Consumed read) {
                times.put(event.cause(), read.record().timestamp());
            }
        }
        return new TimeViewEvents(trace.plan(), events, times);
    }

    long time(Event record) {
        return times.getOrDefault(record.id(), record.record().timestamp());
    }

    Stream<Event> where(Predicate<Fact> which) {
        return events.stream().filter(event -> which.test(event.fact()));
    }

    /** From the earliest record to the latest, of those that have come; or else the time of the first to come. */
    TimeSpan reached(RunState state) {
        LongSummaryStatistics times = LongStream.concat(
                        records().limit(1).mapToLong(this::time),
                        records().filter(record -> state.includes(record.id())).mapToLong(this::time))
                .summaryStatistics();
        return times.getCount() == 0 ? new TimeSpan(0, 0) : new TimeSpan(times.getMin(), times.getMax());
    }

    /** A changelog has no lane, and a buffer's is stamped with the wall clock. */
    private Stream<Event> records() {
        return where(fact ->
                fact instanceof Appended record && plan.topic(record.topic()).kind() != TopicKind.CHANGELOG);
    }

    /** The stretch of time that holds the records and windows of some runs, with a margin. */
    static TimeScale scale(List<TimeViewEvents> runs) {
        long[] at = runs.stream()
                .flatMapToLong(run -> run.records().mapToLong(run::time))
                .distinct()
                .sorted()
                .toArray();
        if (at.length == 0) return new TimeScale(0, Times.MINUTE, List.of());
        long from = at[0];
        long to = at[at.length - 1];
        List<TimeSpan> gaps = longGaps(at);
        long used = to
                - from
                - gaps.stream().mapToLong(gap -> gap.end() - gap.start()).sum();
        // Windows widen the axis only so far: a day's window round a minute's records would leave them in one heap.
        long reach = Math.max(used, 10 * Times.SECOND);
        LongSummaryStatistics ends = LongStream.of(from, to).summaryStatistics();
        for (Event event : runs.stream().flatMap(run -> run.events.stream()).toList()) {
            if (event.fact() instanceof VersionPut) ends.accept(event.record().timestamp() + reach / 24);
            TimeSpan window = event.fact() instanceof Fetched fetch
                    ? fetch.range()
                    : event.fact() instanceof InStore row ? row.record().window() : null;
            long most = event.fact() instanceof Fetched ? reach / 6 : reach;
            if (window == null) continue;
            ends.accept(Math.max(window.start(), from - most));
            ends.accept(Math.min(window.end(), to + most));
        }
        long margin = Math.max(500, (used + from - ends.getMin() + ends.getMax() - to) / 12);
        List<TimeSpan> folds = gaps.stream()
                .map(gap -> new TimeSpan(gap.start() + used / 2, gap.end() - used / 2))
                .toList();
        return new TimeScale(ends.getMin() - margin, ends.getMax() + margin, folds);
    }

    private static List<TimeSpan> longGaps(long[] at) {
        List<TimeSpan> gaps = IntStream.range(1, at.length)
                .mapToObj(i -> new TimeSpan(at[i - 1], at[i]))
                .sorted(Comparator.comparingLong(gap -> gap.start() - gap.end()))
                .toList();
        long rest = at[at.length - 1] - at[0];
        for (int count = 1; count <= Math.min(MOST_FOLDS, gaps.size() - 1); count++) {
            long length = gaps.get(count - 1).end() - gaps.get(count - 1).start();
            rest -= length;
            if (length > FOLDS_FROM * Math.max(rest, 5 * Times.SECOND)) {
                return gaps.stream()
                        .limit(count)
                        .sorted(Comparator.comparingLong(TimeSpan::start))
                        .toList();
            }
        }
        return List.of();
    }
}
