package dev.duality.scene.time;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.scene.draw.TimeScale;
import dev.duality.scene.parts.CardFlights;
import dev.duality.scene.parts.NearbySteps;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepNotice;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.WallClock;
import dev.duality.trace.OperatorTiming.WindowKind;
import dev.duality.trace.OperatorTiming.Windowing;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.Plan.TaskInfo;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.compare.TraceDiff;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Lays out the event-time view: a band for each task, in which records stand at their timestamps. */
public final class TimeView {
    private static final double TICKS = 20;
    private static final double BETWEEN = 6;
    private static final double WIDEST_GAP = 46;
    private static final double CROWDED = 0.75;
    /** Beyond this many tasks, one that has had no record in the steps in view gets no band. */
    private static final int FEW = 3;

    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final Rect stage;
    private final TimeCanvas canvas;
    private final TimeAxis axis;

    public TimeView(PictureBuilder builder, StepSnapshot snapshot, Rect stage) {
        this.builder = builder;
        this.snapshot = snapshot;
        this.stage = stage;
        TimeViewEvents visible = TimeViewEvents.of(snapshot);
        Plan plan = snapshot.plan();
        double names = Stream.concat(
                        plan.topics().values().stream()
                                .filter(topic -> topic.kind() != TopicKind.CHANGELOG)
                                .map(topic -> RecordLane.title(plan, topic.name())),
                        plan.tasks().stream()
                                .map(TaskInfo::subtopology)
                                .distinct()
                                .flatMap(number -> Band.stores(plan, number).stream())
                                .map(store -> store.kind() == StoreKind.BUFFER || store.generatedName()
                                        ? "held back"
                                        : store.name()))
                .mapToDouble(name -> builder.width(name, RowSize.SMALL.key()))
                .max()
                .orElse(0);
        TimeScale scale = requireNonNullElse(snapshot.options().interaction().times(), scale(visible));
        axis = new TimeAxis(
                stage.x() + Math.ceil(Math.min(stage.width() * 0.2, Math.max(62, names))) + 28,
                stage.right() - 8,
                scale);
        canvas = new TimeCanvas(builder, snapshot, visible, axis);
        builder.axis(axis);
    }

    /** Two runs that are compared share one axis, or the same time would stand at two places. */
    private TimeScale scale(TimeViewEvents own) {
        TraceDiff comparison = snapshot.options().interaction().comparison();
        return TimeViewEvents.scale(
                comparison == null || comparison.other().steps() < snapshot.step()
                        ? List.of(own)
                        : List.of(
                                own,
                                TimeViewEvents.of(StepSnapshot.sampled(
                                        comparison.other().underPlanOfStep(snapshot.step()),
                                        snapshot.step(),
                                        snapshot.options()))));
    }

    private List<TaskInfo> tasks() {
        Plan plan = snapshot.plan();
        return plan.tasks().stream()
                .filter(task -> Band.timed(plan, task.subtopology())
                        || task.inputs().stream().anyMatch(plan.inputs()::contains))
                .sorted(Comparator.comparing(task -> Band.timed(plan, task.subtopology())))
                .toList();
    }

    private List<Band> bands(boolean numbered) {
        List<TaskInfo> tasks = tasks();
        return tasks.stream()
                .filter(task -> tasks.size() <= FEW || used(task) || task.equals(tasks.get(0)))
                .map(task -> new Band(canvas, task, numbered))
                .toList();
    }

    /** Whether its lanes lie close together, and a wider axis would stack fewer records. */
    public boolean cramped() {
        ToDoubleFunction<TimeView> height = view -> view.bands(snapshot.nearby().outOfOrder(snapshot.trace())).stream()
                .mapToDouble(band -> band.leastHeight() + BETWEEN)
                .sum();
        double least = height.applyAsDouble(this);
        return least > stage.height() * CROWDED
                && height.applyAsDouble(new TimeView(
                                builder, snapshot, new Rect(stage.x(), stage.y(), stage.width() * 1.5, stage.height())))
                        < least;
    }

    public void draw() {
        Plan plan = snapshot.plan();
        double notice = StepNotice.height(snapshot.trace(), snapshot.nearby());
        StepNotice.draw(builder, snapshot, stage.withHeight(notice));
        boolean numbered = snapshot.nearby().outOfOrder(snapshot.trace());
        List<Band> bands = bands(numbered);
        int idle = tasks().size() - bands.size();
        String note = Stream.of(
                        hasGrace(plan) ? "a line after a window is its grace" : "",
                        numbered && snapshot.outOfOrderSoFar() ? "#n is the step in which a record arrived" : "",
                        idle > 0 ? Wording.count(idle, "idle task") + " not shown" : "")
                .filter(words -> !words.isEmpty())
                .collect(joining(" · "));
        Rect room = stage.inset(0, notice + TICKS, note.isEmpty() && !numbered ? 0 : 17);
        double spare = room.height()
                + BETWEEN
                - bands.stream()
                        .mapToDouble(band -> band.leastHeight() + BETWEEN)
                        .sum();
        double gap = Math.floor(Math.min(
                WIDEST_GAP,
                Math.max(0, spare)
                        / Math.max(1, bands.stream().mapToInt(Band::gaps).sum())));
        double y = room.y();
        for (Band band : bands) {
            band.draw(new Rect(room.x(), y, room.width(), band.leastHeight() + gap * band.gaps()));
            y = band.box().bottom() + BETWEEN;
        }
        builder.motion().arrange(List.of(axis, bands.stream().map(Band::box).toList()));
        if (!note.isEmpty()) {
            builder.write(
                    "note",
                    "",
                    new Rect(room.x(), y - BETWEEN + 1, room.width(), 16),
                    line -> line.remark(note, TextStyle.SMALL, builder.colours.muted(), false));
        }
        Rect plot = new Rect(axis.left(), room.y(), axis.right() - axis.left(), y - BETWEEN - room.y());
        wallClock(plot);
        new TimeTicks(builder, axis, canvas.visible().reached(snapshot.state()))
                .draw(new Rect(stage.x(), room.y() - TICKS, stage.width(), TICKS - 2), plot);
        for (Band band : bands) {
            // The clocks first and the links next, so that where labels compete for a place, those keep theirs.
            TimeMarks marks = new TimeMarks(canvas, band);
            marks.clocks();
            new TimeLinks(canvas, band).draw();
            marks.draw();
        }
        new CardFlights(builder, snapshot, RowSize.SMALL).add(false);
    }

    private static boolean hasGrace(Plan plan) {
        return plan.nodes().values().stream()
                .anyMatch(node -> node.timing() instanceof Windowing windows
                        && windows.grace() > 0
                        && windows.kind() != WindowKind.SESSION);
    }

    private boolean used(TaskInfo task) {
        return canvas.visible()
                .where(fact -> fact instanceof Appended record
                        && record.partition() == task.partition()
                        && task.inputs().contains(record.topic()))
                .findAny()
                .isPresent();
    }

    /** Every record that is sent moves the wall clock too, which would only distract. It shows while a wait has left it ahead of them all. */
    private void wallClock(Rect plot) {
        long now = snapshot.state().wallClock();
        boolean waited = canvas.past(WallClock.class::isInstance)
                .anyMatch(move -> NearbySteps.sample(
                                snapshot.trace(), snapshot.trace().stepOf(move.id()))
                        .stream()
                        .noneMatch(event -> event.cause() == Event.NONE && event.fact() instanceof Appended));
        if (!waited || now <= canvas.visible().reached(snapshot.state()).end()) return;
        int event = snapshot.firstOf(WallClock.class::isInstance);
        double x = axis.clamped(now);
        String words = (now < axis.scale().from() ? "‹ " : "") + "wall clock " + Times.brief(now)
                + (now > axis.scale().to() ? " ›" : "");
        if (axis.shows(now)) {
            builder.add(Link.line(
                    "wall-clock",
                    Route.of(Curve.straight(x, plot.y(), x, plot.bottom())),
                    builder.colours.accent(),
                    2,
                    event));
        }
        builder.label(
                "wall-clock/name",
                words,
                builder.colours.accent(),
                Stream.of(new Curve.Point(x, plot.y() - TICKS / 2)),
                stage,
                event);
    }
}
