package dev.duality.scene;

import dev.duality.lesson.staging.Light;
import dev.duality.lesson.staging.View;
import dev.duality.scene.dataflow.DataflowView;
import dev.duality.scene.draw.DrawingStyle;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.flow.FlowView;
import dev.duality.scene.overlay.Lights;
import dev.duality.scene.overlay.NextRecord;
import dev.duality.scene.parts.Flight;
import dev.duality.scene.parts.Motion;
import dev.duality.scene.parts.NearbySteps;
import dev.duality.scene.parts.PanelCatalog;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.scene.parts.ViewOptions;
import dev.duality.scene.state.StateView;
import dev.duality.scene.time.TimeView;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Plan;
import dev.duality.trace.Trace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The picture at any playhead. Position 3 is the end of step 3, and 2.5 is halfway through it. */
public final class Storyboard {
    private static final int KEPT = 6;
    /** The stage of the smallest window, beside the code. */
    private static final Rect DESIGNED_FOR = new Rect(0, 0, 820, 430);

    private static final double MOST_SCALE = 1.5;

    /** {@code scale} is what the picture is magnified by once it is laid out. */
    private record Still(StepSnapshot snapshot, Motion motion, Picture picture, double scale) {}

    private final Trace trace;
    private final ViewOptions options;
    private final DrawingStyle drawingStyle;
    private final Rect viewport;
    // Caches only: laying a step out again would give the same picture.
    private final Map<Integer, Still> stills = new HashMap<>();
    private final Map<Integer, Transition> transitions = new HashMap<>();
    private final Map<NearbySteps, DataflowView> dataflows = new HashMap<>();
    private final Map<NearbySteps, Double> scales = new HashMap<>();

    public Storyboard(Trace trace, ViewOptions options, DrawingStyle drawingStyle, double width, double height) {
        this.trace = trace;
        this.options = options;
        this.drawingStyle = drawingStyle;
        // A little short, so that borders and rings are not cut.
        viewport = new Rect(2, 1, Math.max(240, Math.floor(width) - 5), Math.max(160, Math.floor(height) - 4));
    }

    public Picture at(double playhead) {
        double position = Math.max(0, Math.min(trace.steps(), playhead));
        int step = (int) Math.ceil(position);
        Still still = still(step);
        return (position == step ? still.picture() : transition(step).at(position - step + 1)).scaled(still.scale());
    }

    /** The end of a step, with what its words point at. */
    public Picture lit(int step, List<Light> lights) {
        Still still = still(step);
        return new Lights(still.snapshot().trace(), drawingStyle, room(still.scale()))
                .on(still.picture(), lights)
                .scaled(still.scale());
    }

    /** The end of a step, with the record that the next one sends, if it sends one. {@code placed} is for one whose partition the step names. */
    public Picture awaiting(int step, boolean placed) {
        Still still = still(
                StepSnapshot.duringQuestion(trace.underPlanOfStep(step), step, options(step)),
                still(step).scale());
        Optional<Event> sent = NearbySteps.sample(trace, Math.min(trace.steps(), step + 1)).stream()
                .filter(event -> step < trace.steps()
                        && event.cause() == Event.NONE
                        && event.fact() instanceof Fact.Appended record
                        && trace.plan().topic(record.topic()).kind() == Plan.TopicKind.DECLARED)
                .findFirst();
        return sent.map(record -> {
                    Still next = still(step + 1);
                    return new NextRecord(still.snapshot(), drawingStyle, room(still.scale()))
                            .on(still.picture(), next.picture().scaled(next.scale() / still.scale()), record, placed);
                })
                .orElse(still.picture())
                .scaled(still.scale());
    }

    private Rect room(double scale) {
        return new Rect(
                viewport.x(),
                viewport.y(),
                Math.floor(viewport.right() / scale) - viewport.x(),
                Math.floor(viewport.bottom() / scale) - viewport.y());
    }

    /** What the picture of a step is magnified by. */
    public double magnification(int step) {
        return still(step).scale();
    }

    /** How long a step takes at normal speed. */
    public double seconds(int step) {
        return step < 1 || step > trace.steps() ? 0 : transition(step).seconds();
    }

    /** Whether the view would show more, or show it larger, if it were wider. */
    public boolean cramped() {
        if (options.view() == View.DATAFLOW) {
            return dataflow(nearby(0)).cramped();
        }

        return viewport.width() < FlowView.COMFORTABLE_WIDTH
                || (options(0).view() == View.TIME
                        && new TimeView(
                                        new PictureBuilder(drawingStyle),
                                        new StepSnapshot(trace.underPlanOfStep(0), 0, options),
                                        viewport)
                                .cramped());
    }

    /** The records that move in a step. */
    List<Flight> flights(int step) {
        return still(step).motion().flights();
    }

    private Transition transition(int step) {
        if (transitions.size() > KEPT) transitions.keySet().removeIf(kept -> kept != step);
        return transitions.computeIfAbsent(step, number -> {
            Still to = still(step);
            Trace run = to.snapshot().trace();
            int planned = run.plan().since();
            // Another plan has another layout. The step cuts to that, with the application stopped, and moves from
            // there.
            Still from = planned > 0 && run.stepOf(planned) == step
                    ? still(new StepSnapshot(run, step, run.after(planned), List.of(), options(step), true), to.scale())
                    : still(step - 1);
            return new Transition(
                    from.picture().scaled(from.scale() / to.scale()),
                    from.motion(),
                    to.picture(),
                    to.motion(),
                    to.snapshot());
        });
    }

    private DataflowView dataflow(NearbySteps steps) {
        if (dataflows.size() > KEPT) dataflows.clear();
        return dataflows.computeIfAbsent(
                steps,
                any -> new DataflowView(trace.underPlanOfStep(steps.first()), steps, options, drawingStyle, viewport));
    }

    private Still still(int step) {
        if (stills.size() > KEPT) stills.keySet().removeIf(kept -> Math.abs(kept - step) > 1);
        return stills.computeIfAbsent(step, number -> {
            NearbySteps nearby = nearby(step);
            return still(
                    step,
                    options(step).view() == View.DATAFLOW
                            ? dataflow(nearby).scale()
                            : scales.computeIfAbsent(nearby, this::scale));
        });
    }

    /** A view of panels fills any stage, so it only grows with a large one, or shrinks on a projector if it must. */
    private double scale(NearbySteps nearby) {
        double fit =
                Math.floor(Math.min(viewport.width() / DESIGNED_FOR.width(), viewport.height() / DESIGNED_FOR.height())
                                * 12)
                        / 12;
        if (fit >= 1) return Math.min(MOST_SCALE, fit);
        boolean shrinks = options.interaction().projected()
                && (viewport.width() < FlowView.COMFORTABLE_WIDTH
                        || still(trace.plan().earlier() == null ? nearby.last() : nearby.first(), 1)
                                        .picture()
                                        .height()
                                > viewport.bottom() + 3);
        return shrinks ? Math.max(options.interaction().leastScale(), fit) : 1;
    }

    private Still still(int step, double scale) {
        return still(new StepSnapshot(trace.underPlanOfStep(step), step, options(step)), scale);
    }

    private NearbySteps nearby(int step) {
        return NearbySteps.of(trace.underPlanOfStep(step), step);
    }

    /** Another deployment may have nothing for the chosen view to show. */
    private ViewOptions options(int step) {
        return trace.plan().earlier() == null
                        || PanelCatalog.hasView(trace.underPlanOfStep(step).plan(), options.view())
                ? options
                : new ViewOptions(View.DATAFLOW, options.panels(), options.addedByUser(), options.interaction());
    }

    private Still still(StepSnapshot snapshot, double scale) {
        PictureBuilder builder = new PictureBuilder(drawingStyle);
        Rect room = room(scale);
        switch (snapshot.options().view()) {
            case FLOW -> new FlowView(builder, snapshot).draw(room);
            case DATAFLOW -> dataflow(snapshot.nearby()).draw(builder, snapshot);
            case STATE -> new StateView(builder, snapshot).draw(room);
            case TIME -> new TimeView(builder, snapshot, room).draw();
        }
        int first = snapshot.events().isEmpty()
                ? Integer.MAX_VALUE
                : snapshot.events().get(0).id();
        return new Still(snapshot, builder.motion(), builder.picture(first), scale);
    }
}
