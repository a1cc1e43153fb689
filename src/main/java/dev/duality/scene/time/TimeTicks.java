package dev.duality.scene.time;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.support.Times;
import dev.duality.trace.Event;
import dev.duality.trace.values.TimeSpan;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Marks round times along the axis, and the stretches that it leaves out.
 *
 * @param reached the times of the records so far. A fold beyond them stays blank, or it would tell of a record to come.
 */
record TimeTicks(PictureBuilder builder, TimeAxis axis, TimeSpan reached) {

    private static final double APART = 64;

    /** The names go in {@code row}, and their lines through {@code plot}. */
    void draw(Rect row, Rect plot) {
        builder.write(
                "axis/name",
                "",
                new Rect(row.x() + 2, row.y(), axis.left() - row.x() - 4, row.height()),
                line -> line.add("time (UTC)", TextStyle.SMALL_BOLD, builder.colours.muted()));
        for (TimeSpan fold : axis.folds()) {
            if (fold.end() < reached.start() || fold.start() > reached.end()) continue;
            Rect box =
                    new Rect(axis.x(fold.start()), plot.y(), axis.x(fold.end()) - axis.x(fold.start()), plot.height());
            builder.decorate(
                    "fold/" + fold.start(),
                    "",
                    Layer.PANEL,
                    box,
                    BoxStyle.filled(builder.colours.well(), 0).dashed(builder.colours.muted(), 1),
                    List.of());
            long length = fold.end() - fold.start();
            long unit = LongStream.of(Times.DAY, Times.HOUR, Times.MINUTE, Times.SECOND)
                    .filter(size -> length >= 2 * size)
                    .findFirst()
                    .orElse(1);
            builder.label(
                    "fold/" + fold.start() + "/name",
                    "about "
                            + (length >= 2 * Times.YEAR
                                    ? Math.round((double) length / Times.YEAR) + " years"
                                    : Times.spoken(Math.round((double) length / unit) * unit))
                            + " left out",
                    builder.colours.muted(),
                    Stream.of(box.withHeight(0).moved(0, -row.height() / 2 - 2).centre()),
                    row,
                    Event.NONE);
        }
        long rough = axis.step(APART);
        long step = axis.step(Math.max(
                APART,
                builder.width(name(Math.max(0, axis.scale().to() / rough * rough - rough)), TextStyle.SMALL) + 30));
        long from = Math.max(0, axis.scale().from());
        for (TimeSpan fold : axis.folds()) {
            if (fold.end() >= reached.start()) ticks(from, fold.start(), step, row, plot);
            if (fold.start() > reached.end()) return;
            from = fold.end();
        }
        ticks(from, axis.scale().to(), step, row, plot);
    }

    /** A date at every mark would crowd them out, so it stands only at midnight. Every record's tooltip has its own. */
    private String name(long time) {
        if (time < Times.YEAR && axis.scale().to() >= Times.YEAR) {
            return LocalDate.ofEpochDay(time / Times.DAY).toString();
        }
        return time < Times.YEAR || time % Times.DAY == 0
                ? Times.time(time).replace("T00:00:00Z", "")
                : LocalTime.ofNanoOfDay(time % Times.DAY * 1_000_000).toString();
    }

    private void ticks(long from, long to, long step, Rect row, Rect plot) {
        for (long time = Math.max(0, (from + step - 1) / step * step); time <= to; time += step) {
            double x = Math.rint(axis.x(time));
            String text = name(time);
            double width = builder.width(text, TextStyle.SMALL) + 1;
            builder.decorate(
                    "grid/" + time,
                    "",
                    Layer.PANEL,
                    new Rect(x, plot.y(), 1, plot.height()),
                    // Daily windows end at midnight.
                    BoxStyle.filled(
                            time % Times.DAY == 0 && step < Times.DAY && time > 0
                                    ? builder.colours.muted()
                                    : Palette.translucent(builder.colours.border(), 0.35),
                            0),
                    List.of());
            Rect label = new Rect(Math.min(x - width / 2, row.right() - width), row.y(), width, row.height());
            if (builder.free(label)) {
                builder.write(
                        "tick/" + time, "", label, line -> line.add(text, TextStyle.SMALL, builder.colours.muted()));
            }
        }
    }
}
