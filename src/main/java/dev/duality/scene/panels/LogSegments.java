package dev.duality.scene.panels;

import static java.util.Objects.requireNonNull;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.Motion;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.BinarySearch;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Removal;
import dev.duality.trace.Fact.Removed;
import dev.duality.trace.PartitionLog;
import dev.duality.trace.Plan.TopicInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToDoubleFunction;

/**
 * The segments of one partition's tape, and the pass of retention and the cleaner over them.
 *
 * @param pass this step's pass of the cleaner over the partition, if it has one
 * @param first with {@code last}, the entries that are in sight
 * @param edge where the place of an entry begins
 */
record LogSegments(
        PictureBuilder builder,
        StepSnapshot snapshot,
        TopicInfo topic,
        int partition,
        int pass,
        String group,
        Rect tape,
        int first,
        int last,
        LongToDoubleFunction edge) {
    private PartitionLog log() {
        return snapshot.state().log(topic.name(), partition);
    }

    private boolean retentionDeletes() {
        return Event.facts(snapshot.events(), Removed.class)
                .anyMatch(gone -> gone.topic().equals(topic.name())
                        && gone.partition() == partition
                        && gone.why() == Removal.RETENTION);
    }

    private double x(long offset) {
        return edge.applyAsDouble(Math.max(first, Math.min(last, log().indexOf(offset))));
    }

    void draw(boolean named) {
        PartitionLog log = log();
        if (!named && log.segments().size() == 1 && log.activeBase() == 0) return;
        Palette colours = builder.colours;
        builder.motion().leavesWith(group + "/segment/", pass);
        long start = log.segments().get(0);
        if (named
                && log.indexOf(start) > first
                && log.removed().values().stream()
                        .anyMatch(gone -> ((Removed) gone.fact()).why() == Removal.RETENTION)) {
            segment(
                    "deleted",
                    edge.applyAsDouble(first),
                    x(start),
                    BoxStyle.filled(0, 6).dashed(colours.warning(), 1.4),
                    List.of("deleted by retention, a whole segment at a time", "deleted by retention", "deleted"),
                    colours.warning(),
                    pass);
        }
        int from = Math.max(0, BinarySearch.first(log.segments(), base -> log.indexOf(base) > first) - 1);
        for (int i = from;
                i < log.segments().size() - 1 && log.indexOf(log.segments().get(i)) <= last;
                i++) {
            long base = log.segments().get(i);
            boolean cleaned = log.lastPass() != null && base < log.lastPass().firstUncleanable();
            segment(
                    String.valueOf(base),
                    x(base),
                    x(log.segments().get(i + 1)),
                    BoxStyle.filled(colours.well(), 6).outlined(colours.muted(), 1),
                    !named
                            ? List.of()
                            : cleaned
                                    ? List.of("closed segment, cleaned", "cleaned")
                                    : List.of("closed segment", "closed"),
                    colours.muted(),
                    cleaned ? pass : Event.NONE);
        }
        if (log.indexOf(log.activeBase()) > last) return;
        segment(
                String.valueOf(log.activeBase()),
                x(log.activeBase()),
                tape.right() + 1,
                BoxStyle.filled(Palette.translucent(colours.accentTint(), 0.6), 6),
                !named
                        ? List.of()
                        : List.of(
                                log.lastPass() == null ? "active segment" : "active segment: never compacted",
                                "active segment",
                                "active"),
                colours.accent(),
                Event.NONE);
    }

    private void segment(String id, double left, double right, BoxStyle style, List<String> names, int ink, int named) {
        if (right - left < 10) return;
        Rect box = new Rect(left + 1, tape.y() + 2, right - left - 2, tape.height() - 4);
        String key = group + "/segment/" + id;
        builder.mark(key, group, Layer.GROUND, box, style, style.dashed() ? named : Event.NONE);
        Rect foot = new Rect(box.x() + 5, box.bottom() - LogStrip.LABEL - 1, box.width() - 8, LogStrip.LABEL);
        names.stream()
                .filter(name -> builder.width(name, TextStyle.SMALL_BOLD) <= foot.width())
                .findFirst()
                .ifPresent(name -> builder.write(
                        key + "/name", "", foot, named, line -> line.add(name, TextStyle.SMALL_BOLD, ink)));
    }

    /** The gate that passes over the closed segments, at a height, named for what removes the records. */
    void sweep(double y) {
        if (pass == Event.NONE) return;
        String name = retentionDeletes() ? "retention" : "cleaner";
        Rect box = Rect.around(0, y, builder.width(name, TextStyle.SMALL_BOLD) + 26, 22);
        List<Caption> captions = new ArrayList<>();
        builder.line(captions, 0, box.width(), box.height() / 2)
                .centred(name, TextStyle.SMALL_BOLD, builder.colours.panel());
        Card gate = new Card(
                "sweep/" + group,
                "",
                Layer.FLYING,
                box,
                BoxStyle.filled(builder.colours.warning(), 0).as(BoxStyle.Form.GATE),
                captions,
                Event.NONE,
                null,
                "",
                1);
        double stop = x(Math.max(
                log().segments().get(0), requireNonNull(log().lastPass()).firstUncleanable()));
        builder.motion()
                .sweep(new Motion.Sweep(
                        new Rect(tape.x(), tape.y(), Math.max(1, stop - tape.x()), tape.height()), gate));
    }
}
