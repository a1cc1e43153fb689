package dev.duality.scene.parts;

import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Plan;
import dev.duality.trace.RunState;
import dev.duality.trace.Trace;
import dev.duality.trace.compare.TraceDiff;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A run as it stands after one step, with what that step did.
 *
 * @param asking a question is open, so the picture says what things are, and not what will become of them
 */
public record StepSnapshot(
        Trace trace, int step, RunState state, List<Event> events, ViewOptions options, boolean asking) {
    public StepSnapshot(Trace trace, int step, ViewOptions options) {
        this(trace, step, trace.state(step), step == 0 ? List.of() : trace.drawn(step), options, false);
    }

    /** Without the marks of the step that has just ended, which a question about the next would seem to refer to. */
    public static StepSnapshot duringQuestion(Trace trace, int step, ViewOptions options) {
        return new StepSnapshot(trace, step, trace.state(step), List.of(), options, true);
    }

    /** For measuring: of a very long step it has only a sample of the events. */
    public static StepSnapshot sampled(Trace trace, int step, ViewOptions options) {
        return new StepSnapshot(trace, step, trace.state(step), NearbySteps.sample(trace, step), options, false);
    }

    /** The step's events, or of a very long step those at its ends. */
    public List<Event> sample() {
        return asking ? List.of() : NearbySteps.sample(trace, step);
    }

    public NearbySteps nearby() {
        return NearbySteps.of(trace, step);
    }

    public boolean outOfOrderSoFar() {
        return new NearbySteps(nearby().first(), step).outOfOrder(trace);
    }

    public Plan plan() {
        return trace.plan();
    }

    /** Whether an event belongs to this step. */
    public boolean inThisStep(int event) {
        return !events.isEmpty() && event >= events.get(0).id() && state.includes(event);
    }

    /** Whether an event is a record that the user sent. */
    public boolean sentByUser(Event event) {
        return event.cause() == Event.NONE && options.addedByUser().test(trace.stepOf(event.id()));
    }

    /** Whether there is a run beside this one, and its plan lacks something. */
    public boolean otherRunLacks(Predicate<Plan> has) {
        TraceDiff comparison = options.interaction().comparison();
        return comparison != null && !has.test(comparison.other().plan());
    }

    /** Whether the run beside this one lacks the event's record or row at this step. */
    public boolean differs(Event event) {
        TraceDiff comparison = options.interaction().comparison();
        return comparison != null && comparison.lacks(event, step);
    }

    public Stream<Event> happened(Predicate<Fact> which) {
        return events.stream().filter(event -> which.test(event.fact()));
    }

    /** The id of the step's first such event, or {@link Event#NONE}. */
    public int firstOf(Predicate<Fact> which) {
        return happened(which).findFirst().map(Event::id).orElse(Event.NONE);
    }
}
