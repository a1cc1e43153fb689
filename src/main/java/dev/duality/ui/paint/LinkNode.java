package dev.duality.ui.paint;

import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.ui.kit.Fonts;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.shape.CubicCurve;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.StrokeLineCap;
import org.jspecify.annotations.Nullable;

/** One curve on screen. */
final class LinkNode extends Group {
    static final List<Double> DASHES = List.of(5.0, 4.0);

    private final CubicCurve curve = new CubicCurve();
    private final Polygon head = new Polygon();
    private @Nullable Link link;

    LinkNode() {
        getStyleClass().add("link");
        getChildren().addAll(curve, head);
        curve.setFill(null);
        curve.setStrokeLineCap(StrokeLineCap.BUTT);
        setMouseTransparent(true);
    }

    void show(Link next) {
        if (next.equals(link)) return;
        link = next;
        Curve path = next.curve();
        curve.setStartX(path.start().x());
        curve.setStartY(path.start().y());
        curve.setControlX1(path.first().x());
        curve.setControlY1(path.first().y());
        curve.setControlX2(path.second().x());
        curve.setControlY2(path.second().y());
        curve.setEndX(path.end().x());
        curve.setEndY(path.end().y());
        curve.setStroke(Fonts.colour(next.colour()));
        curve.setStrokeWidth(next.width());
        curve.getStrokeDashArray().setAll(next.dashed() ? DASHES : List.of());
        head.setFill(Fonts.colour(next.colour()));
        head.getPoints()
                .setAll(
                        next.arrow()
                                ? path.head().stream()
                                        .flatMap(corner -> Stream.of(corner.x(), corner.y()))
                                        .toList()
                                : List.of());
    }
}
