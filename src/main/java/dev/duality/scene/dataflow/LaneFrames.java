package dev.duality.scene.dataflow;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.PressTarget.Toggle;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.StageButtons;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.TaskStarted;
import dev.duality.trace.TaskRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Draws the lanes, and in them the box of each task, marked with its instance. */
record LaneFrames(PictureBuilder builder, StepSnapshot snapshot, FloorPlan floor) {
    void draw() {
        Arrangement arrangement = floor.arrangement;
        if (!Arrangement.framed(arrangement.graph(), arrangement.needs())) return;
        for (FloorPlan.Strip strip : floor.strips) {
            if (strip.open()) {
                lane(strip);
                missingPartitions(strip);
                arrangement.lane().columns.blocks().forEach(block -> task(block, strip));
            } else {
                folded(strip);
            }
        }
    }

    private BoxStyle ground() {
        return BoxStyle.filled(Palette.translucent(builder.colours.border(), 0.3), 7);
    }

    private void lane(FloorPlan.Strip strip) {
        if (floor.arrangement.graph().laneCount() == 1) return;
        String key = "lane:" + strip.first();
        builder.decorate(key, key, Layer.LANE, strip.box(), ground(), List.of());
        builder.write(
                key + "/name",
                key,
                new Rect(strip.box().x() + LaneLayout.TASK_PAD, strip.box().y() + 2, 80, 16),
                line -> line.add("partition " + strip.first(), TextStyle.SMALL_BOLD, builder.colours.muted()));
    }

    /** An input with fewer partitions than its task's other inputs is a common reason for a miss, so its gap is named. */
    private void missingPartitions(FloorPlan.Strip strip) {
        Graph graph = floor.arrangement.graph();
        floor.arrangement.lane().rects().forEach((box, rect) -> {
            Rect place = rect.moved(strip.origin().x(), strip.origin().y());
            boolean missing = box.kind() == Box.Kind.TOPIC
                    && graph.copies(box) <= strip.first()
                    && graph.next(box).stream().anyMatch(reader -> graph.copies(reader) > strip.first());
            if (!missing
                    || place.y() < strip.box().y() + LaneLayout.HEADER - 2
                    || place.bottom() > strip.box().bottom()) {
                return;
            }
            String words = Contents.title(graph, box) + " has no partition " + strip.first();
            builder.write(
                    "missing/" + new Spot(box, strip.first()).group(),
                    "",
                    place.withHeight(FlatTape.HEIGHT),
                    line -> line.add(
                            builder.width(words, TextStyle.SMALL) <= line.room()
                                    ? words
                                    : "no " + Contents.title(graph, box) + " here",
                            TextStyle.SMALL,
                            builder.colours.muted()));
        });
    }

    private void folded(FloorPlan.Strip strip) {
        String words = (strip.first() == strip.last()
                        ? "partition " + strip.first()
                        : "partitions " + strip.first() + " to " + strip.last())
                + ": folded";
        List<Caption> captions = new ArrayList<>();
        builder.line(
                        captions,
                        LaneLayout.TASK_PAD,
                        strip.box().width(),
                        strip.box().height() / 2)
                .add(words, TextStyle.SMALL, builder.colours.muted());
        builder.add(new Card(
                "folded:" + strip.first() + "-" + strip.last(),
                "",
                Layer.LANE,
                strip.box(),
                ground(),
                captions,
                Event.NONE,
                new Toggle(DataflowView.LANES),
                words + ". Press to open every lane",
                1));
    }

    private void task(Columns.Block block, FloorPlan.Strip strip) {
        TaskRef task = new TaskRef.Active(block.subtopology(), strip.first());
        if (!floor.has(new Spot(block.members().get(0), strip.first()))) return;
        Palette colours = builder.colours;
        Rect box = floor.arrangement
                .lane()
                .frame(block)
                .moved(strip.origin().x(), strip.origin().y());
        String key = "task:" + task + "/" + block.firstColumn();
        int instance = snapshot.state().owner(task);
        int started = snapshot.firstOf(
                fact -> fact instanceof TaskStarted start && start.task().equals(task));
        boolean moved = started != Event.NONE;
        builder.mark(
                key,
                key,
                Layer.TASK,
                box,
                BoxStyle.filled(colours.page(), 8)
                        .outlined(moved ? colours.accent() : colours.muted(), moved ? 2.4 : 1),
                started);
        Rect header = new Rect(
                box.x() + LaneLayout.TASK_PAD,
                box.y() + 1,
                box.width() - 2 * LaneLayout.TASK_PAD,
                LaneLayout.HEADER - 4);
        String where = instance == 0 ? "stopped" : "instance " + instance;
        double width = Math.min(header.width(), Math.ceil(builder.width(where, TextStyle.SMALL_BOLD)) + 2);
        builder.write(
                key + "/name",
                key,
                new Rect(header.x(), header.y(), Math.max(0, header.width() - width - 4), header.height()),
                line -> line.add(
                        builder.width("task " + task, TextStyle.SMALL) <= line.room()
                                ? "task " + task
                                : task.toString(),
                        TextStyle.SMALL,
                        colours.muted()));
        List<Caption> captions = new ArrayList<>();
        builder.line(captions, 0, width, header.height() / 2)
                .add(where, TextStyle.SMALL_BOLD, moved ? colours.accent() : colours.text());
        Optional<PictureBuilder.Button> menu = StageButtons.ofInstance(snapshot, instance).stream()
                .filter(any -> instance > 0)
                .findFirst();
        builder.add(new Card(
                key + "/instance",
                key,
                Layer.CARD,
                new Rect(header.right() - width, header.y(), width, header.height()),
                BoxStyle.NONE,
                captions,
                started,
                menu.map(PictureBuilder.Button::target).orElse(null),
                menu.map(PictureBuilder.Button::description).orElse("Task " + task + ", " + where),
                1));
    }
}
