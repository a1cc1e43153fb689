package dev.duality.scene.time;

import static java.util.stream.Collectors.groupingBy;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Fetched;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Fact.StoreTime;
import dev.duality.trace.Fact.StreamTime;
import dev.duality.trace.OperatorTiming.JoinSide;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.causes.OperatorClocks;
import dev.duality.trace.findings.WaitFindings;
import dev.duality.trace.words.DisplayText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Draws what spans a band's lanes: its clocks, the arriving record's window, and what its stores have let go. */
record TimeMarks(TimeCanvas canvas, Band band) {
    private static final int MOST_WAITING = 12;

    /** Each operator goes by a clock of its own. Those that agree share a line. */
    void clocks() {
        if (!band.timed()) return;
        StepSnapshot snapshot = canvas.snapshot();
        Map<Long, List<NodeInfo>> byTime = snapshot.plan().nodes().values().stream()
                .filter(node -> node.subtopology() == band.task.subtopology())
                .collect(groupingBy(
                        node -> OperatorClocks.at(snapshot.plan(), snapshot.state(), band.task, node),
                        TreeMap::new,
                        Collectors.toList()));
        byTime.remove(-1L);
        // They move together, or one's name would land on another's.
        int move = snapshot.firstOf(fact -> fact instanceof StreamTime moved
                && moved.task().equals(band.task)
                && moved.node().isEmpty() == byTime.isEmpty());
        if (move != Event.NONE) canvas.builder().motion().pauseFor(move);
        if (byTime.isEmpty()) {
            clock("task", "stream time", snapshot.state().streamTime(band.task), move);
        }
        byTime.forEach((time, nodes) -> {
            List<String> names =
                    nodes.stream().map(NodeInfo::operator).distinct().toList();
            clock(
                    nodes.get(0).name(),
                    byTime.size() == 1 ? "stream time" : "stream time at " + Wording.list(names) + ":",
                    time,
                    move);
        });
    }

    private void clock(String id, String name, long time, int move) {
        if (time < 0) return;
        PictureBuilder builder = canvas.builder();
        TimeAxis axis = canvas.axis();
        Rect box = band.box();

        String key = "clock/" + band.task + "/" + id;
        double x = axis.clamped(time);
        if (axis.shows(time)) {
            builder.add(Link.line(
                            key,
                            Route.of(Curve.straight(x, box.y() + Band.HEADER - 3, x, box.bottom() - Band.FOOT)),
                            builder.colours.text(),
                            1.4,
                            move)
                    .broken());
        }
        String words = (time < axis.scale().from() ? "‹ " : "") + name + " " + Times.brief(time)
                + (time > axis.scale().to() ? " ›" : "");
        canvas.label(
                key + "/name", words, builder.colours.text(), x, List.of(box.bottom() - Band.FOOT / 2 - 1), box, move);
    }

    void draw() {
        StepSnapshot snapshot = canvas.snapshot();
        for (StoreInfo store : snapshot.plan().stores().values()) {
            if (store.subtopology() != band.task.subtopology()
                    || band.storeLane(store.name()).isPresent()) {
                continue;
            }
            if (store.kind() == StoreKind.UNMATCHED || store.kind() == StoreKind.BUFFER) {
                snapshot.state().rows(store.name()).of(band.task).stream()
                        .limit(MOST_WAITING)
                        .forEach(this::waiting);
                snapshot.happened(fact -> fact instanceof RowChanged row
                                && row.store().equals(store.name())
                                && row.write().removes())
                        .flatMap(gone -> snapshot
                                .trace()
                                .previous(gone)
                                .flatMap(row -> canvas.arrivalCard(row.id()))
                                .map(card -> Map.entry(card.key(), gone.id()))
                                .stream())
                        .forEach(gone ->
                                canvas.builder().motion().leavesWith("waiting/" + gone.getKey(), gone.getValue()));
            }
        }
        snapshot.happened(fact -> fact instanceof Fetched fetch && fetch.task().equals(band.task))
                .reduce((a, b) -> b)
                .ifPresent(this::window);
        snapshot.plan().stores().values().stream()
                .filter(store -> store.subtopology() == band.task.subtopology()
                        && (store.kind() == StoreKind.JOIN || store.kind() == StoreKind.VERSIONED))
                .forEach(this::expiry);
    }

    /** A line from a record that a join holds back, to the time that it waits for. */
    private void waiting(Event row) {
        PictureBuilder builder = canvas.builder();
        canvas.arrivalCard(row.id()).ifPresent(card -> {
            int ink = canvas.records().ink(row.record());
            double end = Math.max(card.box().right() + 3, canvas.axis().clamped(((RowChanged) row.fact()).due()));
            double y = card.box().centreY();
            String key = "waiting/" + card.key();
            builder.add(Link.line(key, Route.of(Curve.straight(card.box().right(), y, end, y)), ink, 2.4, row.id()));
            if (end < canvas.axis().right()) {
                builder.mark(
                        key + "/end",
                        "",
                        Layer.GROUND,
                        Rect.around(end, y, 2.4, 16),
                        BoxStyle.filled(ink, 0),
                        row.id());
            }
            String words = Wording.shortened(DisplayText.value(row.record().value()), 12) + " "
                    + new WaitFindings(
                                    canvas.snapshot().trace(), canvas.snapshot().state())
                            .ofRow(row)
                            .label();
            // The line stays until the record is let go, but the record that does so may need the label's place.
            builder.motion().onlyInThisStep(key + "/name");
            canvas.label(
                    key + "/name",
                    words,
                    ink,
                    end + builder.width(words, TextStyle.SMALL_BOLD) / 2 + 8,
                    List.of(y, y - 20, y + 20),
                    band.box(),
                    row.id());
        });
    }

    private void window(Event event) {
        Fetched fetch = (Fetched) event.fact();
        TimeAxis axis = canvas.axis();
        Palette colours = canvas.builder().colours;
        Plan plan = canvas.snapshot().plan();
        if (!(plan.node(fetch.node()).timing() instanceof JoinSide side)
                || fetch.range().end() < axis.scale().from()
                || fetch.range().start() > axis.scale().to()) {
            return;
        }
        Rect lanes = plan.topics().keySet().stream()
                .filter(plan::isRead)
                .flatMap(topic -> band.topicLane(topic).stream())
                .reduce(Rect::union)
                .orElse(band.box());
        double left = axis.clamped(fetch.range().start());
        Rect box = new Rect(
                left, lanes.y() - 4, Math.max(2, axis.clamped(fetch.range().end()) - left), lanes.height() + 5);
        canvas.builder().motion().pauseFor(event.id());
        canvas.builder()
                .mark(
                        "window/" + event.id(),
                        "",
                        Layer.PANEL,
                        box,
                        canvas.cutTo(
                                fetch.range(),
                                BoxStyle.filled(Palette.translucent(colours.accent(), 0.1), 0)
                                        .dashed(colours.accent(), 1.2)),
                        event.id());
        String words = (fetch.range().start() < axis.scale().from() ? "‹ " : "") + "window of "
                + Wording.shortened(DisplayText.value(fetch.record().value()), 16) + ": " + fetch.range()
                + (fetch.range().end() > axis.scale().to() ? " ›" : "");
        List<Double> heights =
                List.of(box.y() - 9, box.bottom() + 9, box.centreY(), band.box().y() + 13);
        canvas.label(
                "window/" + event.id() + "/name",
                words,
                colours.accent(),
                box.centreX(),
                heights,
                band.box(),
                event.id());
        double graceEnd = axis.clamped(fetch.range().end() + side.grace());
        if (graceEnd <= box.right() + 1) return;
        canvas.builder()
                .mark(
                        "grace/" + event.id(),
                        "",
                        Layer.PANEL,
                        new Rect(box.right(), box.y(), graceEnd - box.right(), box.height()),
                        BoxStyle.filled(Palette.translucent(colours.warning(), 0.1), 0),
                        event.id());
        canvas.label(
                "grace/" + event.id() + "/name",
                "grace " + Times.spoken(side.grace()),
                colours.warning(),
                (box.right() + graceEnd) / 2,
                heights,
                band.box(),
                event.id());
    }

    private void expiry(StoreInfo store) {
        TimeAxis axis = canvas.axis();
        PictureBuilder builder = canvas.builder();
        long edge = StoreBars.expiryTime(canvas.snapshot(), store, band.task);
        if (edge <= Math.max(0, axis.scale().from())) return;
        // A join's store belongs to the lane from which its rows came, and matters once it has let one go.
        Optional<Rect> place = band.storeLane(store.name())
                .or(() -> canvas.visible()
                        .where(fact ->
                                fact instanceof RowChanged row && row.store().equals(store.name()))
                        .findFirst()
                        .flatMap(row -> canvas.arrival(row.id()))
                        .map(origin -> ((Appended) origin.fact()).topic())
                        .filter(band::hasExpired)
                        .flatMap(band::topicLane));
        int move = canvas.snapshot()
                .firstOf(fact -> fact instanceof StoreTime time
                        && time.store().equals(store.name())
                        && time.task().equals(band.task));
        place.ifPresent(lane -> {
            String key = "expiry/" + store.name() + band.task;
            double x = axis.clamped(edge);
            if (move != Event.NONE) builder.motion().pauseFor(move);
            builder.mark(
                    key,
                    "",
                    Layer.PANEL,
                    new Rect(axis.left(), lane.y() - 3, x - axis.left(), lane.height() + 2),
                    BoxStyle.filled(Palette.translucent(builder.colours.muted(), 0.17), 0),
                    move);
            String words =
                    (store.kind() == StoreKind.JOIN ? "expired up to " : "history starts at ") + Times.time(edge);
            canvas.label(
                    key + "/name",
                    words,
                    builder.colours.muted(),
                    x - builder.width(words, TextStyle.SMALL_BOLD) / 2 - 4,
                    List.of(lane.bottom() - 12, lane.y() - 11, lane.bottom() + 7),
                    band.box(),
                    move == Event.NONE
                            ? move
                            : canvas.snapshot()
                                    .events()
                                    .get(canvas.snapshot().events().size() - 1)
                                    .id());
        });
    }
}
