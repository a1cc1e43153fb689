package dev.duality.scene.time;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RecordCards;
import dev.duality.scene.parts.Row;
import dev.duality.scene.parts.RowSize;
import dev.duality.support.Times;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.StoreTime;
import dev.duality.trace.Plan;
import dev.duality.trace.words.DisplayText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** A topic's records, each at its timestamp. Those that crowd are stacked. */
final class RecordLane implements TimeLane {
    private static final int MOST_ROWS = 6;
    private static final int MOST_RECORDS = 150;

    private record Placed(Event event, String lead, double left, double width, int row) {}

    private final TimeCanvas canvas;
    private final String topic;
    private final List<Placed> placed = new ArrayList<>();
    private final List<Event> crowdedOut = new ArrayList<>();
    private final Set<Integer> expired;
    private final int rows;

    /** {@code numbered} puts before each record the step in which it arrived. */
    RecordLane(TimeCanvas canvas, String topic, List<Event> records, Set<Integer> expired, boolean numbered) {
        this.canvas = canvas;
        this.topic = topic;
        this.expired = expired;
        TimeAxis axis = canvas.axis();
        List<Event> inSight = records.stream()
                .filter(event -> axis.shows(canvas.visible().time(event)))
                .toList();
        RowPacker packer = pack(inSight, numbered);
        // Where not all fit, the latest come first and those still to come take no room.
        if (!crowdedOut.isEmpty()) {
            placed.clear();
            crowdedOut.clear();
            pack(
                    inSight.stream()
                            .filter(event -> canvas.snapshot().state().includes(event.id()))
                            .sorted(Comparator.comparingInt(event -> -event.id()))
                            .toList(),
                    numbered);
        }
        rows = packer.rows();
    }

    private RowPacker pack(List<Event> records, boolean numbered) {
        RowPacker packer = new RowPacker(MOST_ROWS);
        TimeAxis axis = canvas.axis();
        RecordCards cards = canvas.records();
        for (Event event : records) {
            if (placed.size() + crowdedOut.size() >= MOST_RECORDS) {
                crowdedOut.add(event);
                continue;
            }
            String lead = numbered && event.cause() == Event.NONE
                    ? "#" + canvas.snapshot().trace().stepOf(event.id())
                    : "";
            double before = lead.isEmpty() ? 0 : canvas.builder().width(lead, TextStyle.SMALL) + 6;
            double width = Math.min(Math.min(230, axis.right() - axis.left() - before), cards.width(row(event)));
            double left = Math.rint(Math.max(
                    axis.left() + before,
                    Math.min(axis.right() - width, axis.x(canvas.visible().time(event)) - width / 2)));
            packer.place(left - before, left + width, 0, 0)
                    .ifPresentOrElse(
                            row -> placed.add(new Placed(event, lead, left, width, row)), () -> crowdedOut.add(event));
        }
        return packer;
    }

    private Row row(Event event) {
        Row row = Row.of("", event, event.record())
                .standing(expired.contains(event.id()) ? Row.Standing.FADED : Row.Standing.PRESENT);
        return canvas.snapshot().sentByUser(event) ? row.remarking(Row.Tone.NOTED, "yours") : row;
    }

    /** Shows where a record would stand if an extractor had not given it another time. */
    private void ownTimestamp(String key, Event event, Rect box) {
        long own = event.record().timestamp();
        double x = canvas.axis().clamped(own);
        if (own == canvas.visible().time(event) || (x > box.x() - 12 && x < box.right() + 12)) return;
        int ink = canvas.records().ink(event.record());
        PictureBuilder builder = canvas.builder();
        builder.mark(
                key + "/own",
                "",
                Layer.GROUND,
                Rect.around(x, box.centreY(), 10, 10),
                BoxStyle.filled(builder.colours.panel(), 5).outlined(ink, 2),
                event.id());
        double end = x < box.x() ? box.x() - 3 : box.right() + 3;
        // Through another record, it would seem to be that one's.
        Curve way = builder.free(new Rect(Math.min(x, end), box.y(), Math.abs(x - end), box.height()))
                ? Curve.straight(x, box.centreY(), end, box.centreY())
                : Curve.bowed(x, box.centreY() - 5, box.centreX(), box.y() - 2, 0, -40);
        builder.add(Link.line(key + "/own/way", Route.of(way), ink, 1.6, event.id())
                .broken()
                .pointed());
        canvas.label(
                key + "/own/name",
                "its own timestamp, " + Times.brief(own),
                ink,
                x,
                List.of(box.y() - 6, box.bottom() + 6, box.y() - 14),
                new Rect(
                        canvas.axis().left(),
                        box.y() - ROW,
                        canvas.axis().right() - canvas.axis().left(),
                        3 * ROW),
                event.id());
    }

    @Override
    public String subject() {
        return topic;
    }

    @Override
    public String title() {
        return title(canvas.snapshot().plan(), topic);
    }

    static String title(Plan plan, String topic) {
        String name = DisplayText.topic(plan, topic);
        return name.endsWith("-repartition") ? "repartition" : name;
    }

    @Override
    public double height() {
        return rows * ROW;
    }

    @Override
    public void draw(String group, Rect place) {
        PictureBuilder builder = canvas.builder();
        TimeAxis axis = canvas.axis();
        RecordCards cards = canvas.records();
        double height = RowSize.SMALL.height();
        int storeMove = canvas.snapshot().firstOf(StoreTime.class::isInstance);
        builder.decorate(
                group + "/line",
                group,
                Layer.PANEL,
                new Rect(axis.left(), place.y() + height / 2 - 0.5, axis.right() - axis.left(), 1),
                BoxStyle.filled(builder.colours.border(), 0),
                List.of());
        // Their room is kept from the start, but to show them would tell that a record out of order is coming.
        boolean numbers = placed.stream().anyMatch(one -> !one.lead().isEmpty())
                && canvas.snapshot().outOfOrderSoFar();
        for (Placed one : placed) {
            Event event = one.event();
            if (!canvas.snapshot().state().includes(event.id()) || one.row() >= rows) continue;
            // By step, not by event: a dragged record must keep its card while the run is replayed under it.
            String key = group + "/"
                    + (event.cause() == Event.NONE
                            ? "step" + canvas.snapshot().trace().stepOf(event.id())
                            : event.id());
            Rect box = new Rect(one.left(), place.y() + one.row() * ROW, one.width(), height);
            Card chip = cards.chip(key, group, box, row(event));
            builder.motion().changesWith(key, storeMove);
            cards.add(
                    chip.boxStyle().stroke() == 0
                            ? chip.withBoxStyle(chip.boxStyle().outlined(cards.ink(event.record()), 0.8))
                            : chip);
            builder.mark(
                    key + "/pin",
                    group,
                    Layer.GROUND,
                    new Rect(axis.x(canvas.visible().time(event)) - 1.5, box.y() - 4, 3, height + 8),
                    BoxStyle.filled(cards.ink(event.record()), 0),
                    event.id());
            if (canvas.snapshot().inThisStep(event.id())) ownTimestamp(key, event, box);
            if (one.lead().isEmpty() || !numbers) continue;
            double width = builder.width(one.lead(), TextStyle.SMALL);
            builder.write(
                    key + "/arrival",
                    group,
                    new Rect(box.x() - width - 4, box.y() - 4, width + 1, 14),
                    event.id(),
                    line -> line.add(one.lead(), TextStyle.SMALL, builder.colours.muted()));
        }
        if (crowdedOut.isEmpty()) return;
        builder.write(
                group + "/more",
                group,
                new Rect(place.x(), place.y() + ROW, axis.left() - place.x() - 6, 16),
                text -> text.add("+" + crowdedOut.size() + ": zoom in", TextStyle.SMALL, builder.colours.muted()));
    }
}
