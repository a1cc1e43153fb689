package dev.duality.scene.parts;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.trace.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/** Draws a listing as a tape, a grid or a tray. Only the rows that are in sight are laid out. */
public final class ListBox {
    public enum Kind {
        /** A stream or a topic. */
        TAPE,
        /** A table or a store. */
        GRID,
        /** A table that nothing stores. */
        GHOST,
        /** A store in which records only wait. */
        WAITING,
        /** Dropped records, each with its reason. */
        TRAY;

        public boolean grid() {
            return this != TAPE && this != TRAY;
        }
    }

    /** The room below a tape's last record. */
    public static final double OPEN_END = 17;

    private static final double HEADER = 19;
    private static final double PAD = 5;
    private static final double REASON = 14;

    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final Kind kind;
    private final RowSize size;
    private final RecordCards records;

    public ListBox(PictureBuilder builder, StepSnapshot snapshot, Kind kind, RowSize size) {
        this.builder = builder;
        this.snapshot = snapshot;
        this.kind = kind;
        this.size = size;
        records = new RecordCards(builder, snapshot, size);
    }

    /** The height of a box with no rows. */
    public static double frameHeight(Kind kind) {
        return top(kind) + bottom(kind);
    }

    private static double top(Kind kind) {
        return kind.grid() ? HEADER : kind == Kind.TAPE ? PAD : 1;
    }

    private static double bottom(Kind kind) {
        return kind == Kind.TAPE ? OPEN_END - 3 : 0;
    }

    /** What one line takes, with the gap under it. */
    public static double pitch(Kind kind, RowSize size) {
        return size.height() + (kind.grid() ? 0 : kind == Kind.TAPE ? 3 : REASON + 3);
    }

    /** The width of what stands before the values: a grid's keys, or a tape's offsets. */
    public double columnWidth(List<Row> rows) {
        if (kind.grid()) {
            return Math.max(
                    36,
                    rows.stream()
                                    .mapToDouble(row -> records.tabWidth(row.record()))
                                    .max()
                                    .orElse(0)
                            + 2);
        }
        return PAD
                + rows.stream()
                        .filter(row -> !row.lead().isEmpty())
                        .mapToDouble(row -> Math.ceil(builder.width(row.lead(), TextStyle.value(12))) + 7)
                        .max()
                        .orElse(0);
    }

    /** The width at which each of some rows has one line. */
    public double width(List<Row> rows) {
        return columnWidth(rows)
                + rows.stream().mapToDouble(this::widthAfterColumn).max().orElse(0);
    }

    private double widthAfterColumn(Row row) {
        if (kind.grid()) return records.valueWidth(row);
        if (kind == Kind.TAPE) return records.width(row) + PAD;
        return Math.max(
                        records.width(row.remarking(row.tone(), "step 9")),
                        builder.width(row.remarks().get(0), TextStyle.SMALL) + 1)
                + PAD;
    }

    /** What a row takes in a box of this width, with the gap under it. */
    public double pitch(Row row, double width, double column) {
        double chip = width - column - PAD;
        double room = kind.grid() ? width - column : chip - records.tabWithin(row, chip);
        return pitch(kind, size) + (kind == Kind.TRAY ? 0 : records.height(row, room) - size.height());
    }

    /** {@code column} is as {@link #columnWidth} gives it, for all that the box will hold. */
    public void draw(String group, Rect box, Listing listing, double column, Listings source) {
        double first = Math.min(column, Math.floor(box.width() * 0.6));
        // A tray is only as deep as what lies in it.
        frame(
                group,
                kind == Kind.TRAY
                        ? box.withHeight(frameHeight(kind)
                                + Math.min(
                                                listing.size(),
                                                Math.max(1, Math.floor((box.height() - 0.5) / pitch(kind, size))))
                                        * pitch(kind, size))
                        : box,
                first);
        Rect inside = box.inset(0, top(kind), bottom(kind));
        Map<Integer, Row> made = new HashMap<>();
        IntToDoubleFunction pitch = index -> Math.min(
                pitch(made.computeIfAbsent(index, listing.row()::apply), box.width(), first),
                Math.max(pitch(kind, size), inside.height()));
        int lastStart = startShowing(listing.size() - 1, pitch, inside.height());
        Integer scrolled = snapshot.options().interaction().scrolls().get(group);
        int start = Math.min(
                lastStart,
                scrolled != null
                        ? scrolled
                        : startShowing(Math.min(listing.focus(), listing.size() - 1), pitch, inside.height()));
        Map<String, Integer> twins = new HashMap<>();
        int end = start;
        for (double y = inside.y();
                end < listing.size() && (end == start || y + pitch.applyAsDouble(end) <= inside.bottom() + 0.5);
                y += pitch.applyAsDouble(end++)) {
            Row row = made.computeIfAbsent(end, listing.row()::apply);
            String key = group + "/" + row.id() + "'".repeat(twins.merge(row.id(), 1, Integer::sum) - 1);
            row(
                    key,
                    group,
                    new Rect(box.x(), y, box.width(), pitch.applyAsDouble(end) - pitch(kind, size) + size.height()),
                    row,
                    first,
                    source);
            animate(key, group, row, source);
        }
        Picture.Scroller list = new Picture.Scroller(group, box, start, listing.size() - lastStart, listing.size());
        builder.scroller(list);
        builder.thumb(list, new Rect(box.right() - 3.5, inside.y() + 1, 2.5, inside.height() - 2));
    }

    /** Tells the animation when a row comes, changes or goes, where that is not simply with its own event. */
    private void animate(String key, String group, Row row, Listings source) {
        Motion motion = builder.motion();
        if (source.wiped(row.event())) builder.emptied(key, group);
        if (source.cameWithStandby(row.event())) motion.wasThere(key);
        if (row.standing() == Row.Standing.MISSING || (kind.grid() && row.standing() == Row.Standing.GONE)) {
            motion.onlyInThisStep(key);
        }
        if (row.changer() == Event.NONE) return;
        Stream.of(key, key + "/offset").forEach(part -> motion.changesWith(part, row.changer()));
        motion.pauseFor(row.changer());
    }

    /** The first row to show so that another is the last in sight. */
    private static int startShowing(int last, IntToDoubleFunction pitch, double room) {
        int start = Math.max(0, last);
        double used = last < 0 ? 0 : pitch.applyAsDouble(last);
        while (start > 0 && used + pitch.applyAsDouble(start - 1) <= room + 0.5) used += pitch.applyAsDouble(--start);
        return start;
    }

    private void frame(String group, Rect box, double column) {
        Palette colours = builder.colours;
        BoxStyle plain = BoxStyle.filled(colours.panel(), 0).outlined(colours.muted(), 1.2);
        BoxStyle style =
                switch (kind) {
                    case TAPE -> plain.as(BoxStyle.Form.TAPE_DOWN);
                    case GRID -> plain.outlined(colours.text(), 1.4).withTab(column, colours.well());
                    case GHOST -> plain.dashed(colours.muted(), 1.2);
                    case WAITING -> plain.outlined(colours.warning(), 1.4).withTab(column, colours.well());
                    case TRAY -> BoxStyle.NONE.outlined(colours.muted(), 1.4).as(BoxStyle.Form.TRAY);
                };
        builder.decorate(group, group, Layer.PANEL, kind.grid() ? box.grown(0.7) : box, style, List.of());
        if (!kind.grid()) return;
        int text = kind == Kind.GHOST ? colours.muted() : colours.panel();
        List<Caption> captions = new ArrayList<>();
        builder.line(captions, 7, column, HEADER / 2).add("key", TextStyle.SMALL, text);
        builder.line(captions, column + 7, box.width(), HEADER / 2).add("value", TextStyle.SMALL, text);
        int fill = kind == Kind.GHOST ? colours.well() : kind == Kind.WAITING ? colours.warning() : colours.text();
        builder.decorate(
                group + "/header", group, Layer.GROUND, box.withHeight(HEADER), BoxStyle.filled(fill, 0), captions);
    }

    private void row(String key, String group, Rect line, Row row, double column, Listings source) {
        if (kind.grid()) {
            records.add(records.cells(key, group, line, row, column));
            earlierValues(key, group, line, row, column, source);
            return;
        }
        Rect chip = new Rect(line.x() + column, line.y(), line.width() - column - PAD, line.height());
        if (kind == Kind.TRAY) {
            dropped(key, group, chip, row);
            return;
        }
        records.add(records.chip(key, group, chip, row));
        if (row.changer() != Event.NONE && snapshot.inThisStep(row.event().id())) {
            builder.motion().earlierLook(records.chip(key, group, chip, Row.of("", row.event(), row.record())));
        }
        builder.write(
                key + "/offset",
                group,
                new Rect(line.x() + 3, line.y(), column - 8, size.height()),
                row.event().id(),
                words -> words.remark(row.lead(), TextStyle.value(12), builder.colours.muted(), false));
    }

    /** Without its step, an old drop under a gate that has just passed a record would read as this one's fate. */
    private void dropped(String key, String group, Rect box, Row row) {
        boolean fresh = snapshot.inThisStep(row.event().id());
        String step = "step " + snapshot.trace().stepOf(row.event().id());
        Card chip = records.chip(
                key, group, box, fresh ? row.remarking(row.tone()) : row.remarking(Row.Tone.QUIET, "in " + step, step));
        records.add(chip);
        String dated = step + ": " + row.remarks().get(0);
        boolean undated = !fresh
                && chip.captions().stream().noneMatch(caption -> caption.text().endsWith(step));
        String reason = undated && builder.width(dated, TextStyle.SMALL) <= box.width()
                ? dated
                : row.remarks().get(0);
        builder.write(
                key + "/reason",
                group,
                new Rect(box.x(), box.bottom() + 1, box.width(), REASON),
                row.event().id(),
                words -> words.centred(reason, TextStyle.SMALL, records.colour(row.tone())));
    }

    /** A row that one step writes several times holds each value in turn. A restore, too, reads stale records. */
    private void earlierValues(String key, String group, Rect line, Row row, double column, Listings source) {
        for (Event write : source.earlierWrites(row.event())) {
            Row then = Row.of("", write, write.record());
            Card look = records.cells(
                    key, group, line, write.record().value() == null ? then.standing(Row.Standing.GONE) : then, column);
            builder.motion().earlierLook(look);
            builder.anchor(write.id(), look);
        }
    }
}
