package dev.duality.scene.time;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RecordCards;
import dev.duality.scene.parts.Row;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.time.StoreBars.Bar;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.StreamTime;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.TaskRef;
import dev.duality.trace.values.TimeSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A store's windows, versions or waiting records, as bars along the axis. */
final class BarLane implements TimeLane {
    private static final int MOST_ROWS = 12;

    /** {@code chip} is where the row's text goes: in the bar if it fits there, and else beside it. */
    private record Placed(Bar bar, Rect box, Rect chip, int row) {}

    private final TimeCanvas canvas;
    private final StoreInfo store;
    private final List<Placed> placed = new ArrayList<>();
    private final int rows;
    private final int clockMove;
    private final int lastWrite;
    private int crowdedOut;

    BarLane(TimeCanvas canvas, StoreInfo store, TaskRef task) {
        this.canvas = canvas;
        this.store = store;
        clockMove = canvas.snapshot()
                .firstOf(fact -> fact instanceof StreamTime time
                        && time.task().equals(task)
                        && !time.node().isEmpty());
        lastWrite = canvas.snapshot()
                .happened(fact -> fact instanceof InStore row
                        && row.store().equals(store.name())
                        && row.task().equals(task))
                .mapToInt(Event::id)
                .max()
                .orElse(Event.NONE);
        TimeAxis axis = canvas.axis();
        boolean byKey = store.kind() == StoreKind.VERSIONED || store.kind() == StoreKind.KEY_VALUE;
        // The keys still to come have their rows too, so that the lanes below stay still.
        List<String> keys = new ArrayList<>(canvas.visible()
                .where(fact -> byKey
                        && fact instanceof InStore row
                        && row.store().equals(store.name())
                        && row.task().equals(task))
                .map(event -> String.valueOf(event.record().key()))
                .distinct()
                .toList());
        RowPacker packer = new RowPacker(MOST_ROWS);
        for (Bar bar : StoreBars.of(canvas, store, task)) {
            if (Math.max(bar.span().end(), bar.tail()) < axis.scale().from()
                    || bar.span().start() > axis.scale().to()) {
                continue;
            }
            double left = axis.clamped(bar.span().start());
            Rect box = new Rect(
                    left + 1, 0, Math.max(3, axis.clamped(bar.span().end()) - left - 2), RowSize.SMALL.height());
            Rect chip = byKey ? box : chip(bar, box);
            String key = String.valueOf(bar.widest().record().key());
            if (byKey && !keys.contains(key)) keys.add(key);
            // Bars that touch, as tumbling windows do, share a row.
            double right = Math.max(
                            Math.max(box.right(), chip.right()),
                            bar.tailName().equals("gap") ? axis.clamped(bar.tail()) : 0)
                    - 2;
            OptionalInt row = byKey
                    ? IntStream.of(keys.indexOf(key))
                            .filter(index -> index < MOST_ROWS)
                            .findFirst()
                    : packer.place(Math.min(box.x(), chip.x()), right, bar.from(), bar.until());
            if (row.isPresent()) placed.add(new Placed(bar, box, chip, row.getAsInt()));
            if (row.isEmpty() && bar.row() != null) crowdedOut++;
        }
        rows = Math.min(MOST_ROWS, Math.max(keys.size(), packer.rows()));
    }

    private Rect chip(Bar bar, Rect box) {
        TimeAxis axis = canvas.axis();
        double width = Math.min(
                Math.min(260, axis.right() - axis.left()), canvas.records().width(bar.widest()));
        if (width <= box.width()) return box;
        return new Rect(
                box.x() - width - 2 >= axis.left()
                        ? box.x() - width - 2
                        : Math.min(box.right() + 2, axis.right() - width),
                0,
                width,
                box.height());
    }

    @Override
    public String subject() {
        return store.name();
    }

    @Override
    public String title() {
        return store.kind() == StoreKind.BUFFER ? "held back" : store.generatedName() ? "store" : store.name();
    }

    @Override
    public double height() {
        return rows * ROW;
    }

    @Override
    public void draw(String group, Rect place) {
        TimeAxis axis = canvas.axis();
        canvas.builder()
                .decorate(
                        group + "/line",
                        group,
                        Layer.PANEL,
                        new Rect(axis.left(), place.y() + RowSize.SMALL.height() / 2, axis.right() - axis.left(), 1),
                        BoxStyle.filled(canvas.builder().colours.border(), 0),
                        List.of());
        // A row that is deleted stays until that happens.
        canvas.builder().motion().leavesWith(group + "/", store.kind() == StoreKind.KEY_VALUE ? lastWrite : clockMove);
        for (Placed one : placed) {
            Row row = one.bar().row();
            if (row != null) draw(group + "/" + one.bar().id(), group, one, row, place.y() + one.row() * ROW);
        }
        if (crowdedOut == 0) return;
        canvas.builder()
                .write(
                        group + "/more",
                        group,
                        new Rect(place.x(), place.y() + ROW, canvas.axis().left() - place.x() - 6, 16),
                        text -> text.add(
                                "+" + crowdedOut + ": zoom in",
                                TextStyle.SMALL,
                                canvas.builder().colours.muted()));
    }

    private void draw(String key, String group, Placed one, Row row, double y) {
        PictureBuilder builder = canvas.builder();
        RecordCards records = canvas.records();
        Rect box = one.box().moved(0, y);
        int event = row.event().id();
        boolean present = row.standing() == Row.Standing.PRESENT;
        int edge = present ? records.ink(row.record()) : builder.colours.border();
        Card chip = records.chip(key, group, one.chip().moved(0, y), row);
        Stream.of("", "/edges", "/grace", "/grace/end")
                .forEach(part -> builder.motion()
                        .changesWith(key + part, store.kind() == StoreKind.VERSIONED ? lastWrite : clockMove));
        if (one.chip().equals(one.box())) {
            BoxStyle style = chip.boxStyle();
            boolean cut = canvas.cutTo(one.bar().span(), style).form() != BoxStyle.Form.BOX;
            records.add(chip.withBoxStyle(
                    cut ? style.outlined(0, 0) : style.stroke() == 0 ? style.outlined(edge, 1) : style));
            if (cut) {
                builder.mark(
                        key + "/edges",
                        group,
                        Layer.MARK,
                        box,
                        canvas.cutTo(one.bar().span(), BoxStyle.NONE.outlined(edge, 1)),
                        event);
            }
        } else {
            // With no ground of its own, so that the label is not taken for the window.
            records.add(
                    chip.withBoxStyle(BoxStyle.filled(0, 5)
                            .withTab(chip.boxStyle().tab(), chip.boxStyle().tabFill())),
                    false);
            builder.mark(
                    key + "/bar",
                    group,
                    Layer.GROUND,
                    box.grown(1.5),
                    canvas.cutTo(
                            one.bar().span(),
                            BoxStyle.filled(present ? records.ink(row.record()) : builder.colours.border(), 2)),
                    event);
        }
        double end = canvas.axis().clamped(one.bar().tail());
        if (end < box.right() + 4 || row.standing() == Row.Standing.GONE) return;
        if (one.bar().tailName().equals("gap")) {
            if (!present) return;
            Rect gap = new Rect(box.right(), y + 3, end - box.right(), box.height() - 6);
            builder.mark(
                    key + "/gap",
                    group,
                    Layer.GROUND,
                    gap,
                    canvas.cutTo(
                            new TimeSpan(one.bar().span().end(), one.bar().tail()),
                            BoxStyle.filled(0, 3).dashed(edge, 1)),
                    event);
            builder.label(key + "/gap/name", "gap", builder.colours.muted(), Stream.of(gap.centre()), gap, event);
        } else {
            builder.mark(
                    key + "/grace",
                    group,
                    Layer.MARK,
                    new Rect(box.right(), box.bottom() + 1.5, end - box.right(), 2.5),
                    BoxStyle.filled(edge, 1),
                    event);
            if (end < canvas.axis().right()) {
                builder.mark(
                        key + "/grace/end",
                        group,
                        Layer.MARK,
                        new Rect(end - 2, box.bottom() - 2, 2.5, 9),
                        BoxStyle.filled(edge, 0),
                        event);
            }
        }
    }
}
