package dev.duality.trace.causes;

import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Entered;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.Punctuated;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.RunState;
import dev.duality.trace.Trace;
import dev.duality.trace.values.RecordText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows the links between events: back to what caused an event, and forward to what it caused. */
public final class Lineage {
    /**
     * Bounds a walk. A long-lived aggregate descends from every record of its key, which is more than anyone can look
     * at.
     */
    private static final int MOST = 5_000;

    private Lineage() {}

    /** An event, what caused it and what it has caused by a given moment. */
    public static Set<Integer> of(Trace trace, int event, RunState now) {
        Set<Integer> all = walk(
                trace.event(event),
                at -> Stream.concat(Stream.of(at.cause()), at.reads().stream())
                        .filter(id -> id != Event.NONE)
                        .map(trace::event));
        all.addAll(walk(
                trace.event(event), at -> trace.effects(at.id()).stream().filter(effect -> now.includes(effect.id()))));
        return all;
    }

    /** The event and those that it continues, nearest first. */
    public static Stream<Event> causes(Trace trace, int event) {
        return IntStream.iterate(
                        event, id -> id != Event.NONE, id -> trace.event(id).cause())
                .mapToObj(trace::event);
    }

    /** The event and those that continue it by a given moment, in order: one record's whole journey. */
    public static List<Event> continuations(Trace trace, int event, RunState now) {
        return walk(
                        trace.event(event),
                        at -> trace.effects(at.id()).stream()
                                .filter(effect -> effect.cause() == at.id() && now.includes(effect.id())))
                .stream()
                .sorted()
                .map(trace::event)
                .toList();
    }

    /** The record in a declared topic from which an event comes, the nearest if it passed through several. */
    public static Optional<Event> inputRecord(Trace trace, int event) {
        return causes(trace, event)
                .filter(at -> at.fact() instanceof Appended record
                        && trace.plan().topic(record.topic()).kind() == TopicKind.DECLARED)
                .findFirst();
    }

    /** The {@code Entered} or {@code Punctuated} event that began the work in which an event happened. */
    public static Optional<Event> invocation(Trace trace, Event event) {
        return causes(trace, event.id())
                .filter(at -> at.fact() instanceof Entered || at.fact() instanceof Punctuated)
                .findFirst();
    }

    /** The node that made an event; for a flushed or a restored row, the one that first wrote it. */
    public static Optional<NodeInfo> author(Trace trace, Event event) {
        return invocation(trace, event).map(start -> trace.plan().nodeOf(start));
    }

    /** The record that the event's {@link #author} had been given; none for a punctuator. */
    public static Optional<RecordText> input(Trace trace, Event event) {
        return invocation(trace, event)
                .filter(start -> start.fact() instanceof Entered)
                .map(entered -> trace.event(entered.cause()).record());
    }

    /** The record with which an event's journey began: one that the lesson sent, unless a punctuator made it. */
    public static Optional<Event> firstRecord(Trace trace, int event) {
        return causes(trace, event).filter(at -> at.fact() instanceof Appended).reduce((near, far) -> far);
    }

    /** The last record of any topic on an event's way. For a failure, it is the one that a restart would read again. */
    public static Optional<Event> nearestRecord(Trace trace, int event) {
        return causes(trace, event).filter(at -> at.fact() instanceof Appended).findFirst();
    }

    /** The topic's record through which an event's record entered its task. */
    public static Optional<Appended> arrival(Trace trace, Event event) {
        return causes(trace, event.id())
                .flatMap(at -> at.as(Appended.class).stream())
                .filter(record -> trace.plan().topic(record.topic()).kind() != TopicKind.CHANGELOG)
                .findFirst();
    }

    /** What an event continues; nothing for a write in a processor's {@code init}, or a row found on disk. */
    public static Optional<Fact> cause(Trace trace, Event event) {
        return event.cause() == Event.NONE
                ? Optional.empty()
                : Optional.of(trace.event(event.cause()).fact());
    }

    /** The rows among what an event read. */
    public static List<Event> rowsRead(Trace trace, Event event) {
        return event.reads().stream()
                .map(trace::event)
                .filter(read -> read.fact() instanceof InStore)
                .toList();
    }

    /** The events that directly continue one. */
    public static Stream<Event> next(Trace trace, int event) {
        return trace.effects(event).stream().filter(effect -> effect.cause() == event);
    }

    private static Set<Integer> walk(Event start, Function<Event, Stream<Event>> next) {
        Set<Integer> seen = new HashSet<>(Set.of(start.id()));
        Deque<Event> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty() && seen.size() < MOST) {
            next.apply(open.remove()).filter(event -> seen.add(event.id())).forEach(open::add);
        }
        return seen;
    }
}
