package dev.duality.scene.overlay;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds where something can be added to a picture without covering any of it. */
final class FreeSpot {
    private static final double STRIDE = 6;
    private static final int REACH = 40;
    private static final double ROW = 45;
    /** Covering a line is a blemish, worth going this much further to avoid. */
    private static final double FOR_A_LINE = 60;

    private final Rect bounds;
    private final List<Rect> taken = new ArrayList<>();
    private final List<Rect> frames = new ArrayList<>();
    private final List<Curve.Point> lines = new ArrayList<>();

    /** {@code room} is the stage, of which a picture may use only a part. */
    FreeSpot(Picture picture, Rect room) {
        bounds = room.union(new Rect(0, 0, picture.width(), picture.height()));
        picture.cards().forEach(card -> {
            if (card.layer() == Shape.Layer.PANEL && card.key().equals(card.group())) frames.add(card.box());
            if (card.target() != null
                    || (!card.captions().isEmpty() && !card.boxStyle().equals(BoxStyle.NONE))) {
                taken.add(card.box().grown(3));
            } else {
                card.captions()
                        .forEach(caption -> taken.add(new Rect(
                                card.box().x() + caption.x() - 3,
                                card.box().y() + caption.y() - 9,
                                caption.width() + 6,
                                18)));
            }
        });
        picture.shapes().stream()
                .filter(Shape.Link.class::isInstance)
                .forEach(link -> avoid(((Shape.Link) link).route()));
    }

    void avoid(Route line) {
        IntStream.rangeClosed(0, 24).forEach(i -> lines.add(line.upTo(i / 24.0).end()));
    }

    boolean free(Rect box) {
        return box.x() >= bounds.x()
                && box.y() >= bounds.y()
                && box.right() <= bounds.right()
                && box.bottom() <= bounds.bottom()
                && taken.stream().noneMatch(box::overlaps);
    }

    void take(Rect box) {
        taken.add(box.grown(3));
    }

    /** The free box of a size that is nearest to another, at least {@code clear} away from it. It is then taken. */
    Optional<Rect> beside(Rect anchor, double clear, double width, double height) {
        Rect kept = anchor.grown(clear);
        double across = STRIDE * Math.max(1, (anchor.width() + width) / 160);
        Optional<Rect> found = IntStream.rangeClosed(-REACH, REACH)
                .boxed()
                .flatMap(column -> IntStream.rangeClosed(-REACH, REACH)
                        .mapToObj(row -> Rect.around(
                                Math.rint(anchor.centreX() + column * across),
                                Math.rint(anchor.centreY() + row * STRIDE),
                                width,
                                height)))
                .filter(box -> !box.overlaps(kept) && free(box))
                .map(box -> Map.entry(box, cost(box, anchor)))
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
        found.ifPresent(this::take);
        return found;
    }

    private double cost(Rect box, Rect anchor) {
        return nearest(box, anchor).distance(nearest(anchor, box))
                + 0.1 * box.centre().distance(anchor.centre())
                // Beside a record is better than under it, where the next record's own notes would be.
                + (anchor.height() < ROW ? 2 * Math.abs(box.centreY() - anchor.centreY()) : 0)
                // In another panel it would seem to belong there.
                + (frames.stream().anyMatch(frame -> frame.overlaps(box) && !frame.overlaps(anchor))
                        ? 3 * FOR_A_LINE
                        : 0)
                + (crosses(nearest(box, anchor), nearest(anchor, box), anchor) ? 3 * FOR_A_LINE : 0)
                + (lines.stream().anyMatch(point -> box.grown(2).contains(point.x(), point.y())) ? FOR_A_LINE : 0);
    }

    /** A note on the far side of another row would seem to be about that one. */
    private boolean crosses(Curve.Point from, Curve.Point to, Rect anchor) {
        double x = (from.x() + to.x()) / 2;
        double y = (from.y() + to.y()) / 2;
        return !anchor.grown(4).contains(x, y) && taken.stream().anyMatch(box -> box.contains(x, y));
    }

    /** The point of a box that is nearest to another box. */
    static Curve.Point nearest(Rect box, Rect other) {
        double x = (Math.max(box.x(), other.x()) + Math.min(box.right(), other.right())) / 2;
        double y = (Math.max(box.y(), other.y()) + Math.min(box.bottom(), other.bottom())) / 2;
        return new Curve.Point(
                Math.max(box.x(), Math.min(box.right(), x)), Math.max(box.y(), Math.min(box.bottom(), y)));
    }
}
