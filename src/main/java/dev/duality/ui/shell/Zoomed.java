package dev.duality.ui.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Locale;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/** Scales the whole window with its size, so that a 4K screen shows the same layout, only larger. */
final class Zoomed extends Pane {
    private static final double WIDTH = 1536;
    private static final double HEIGHT = 864;

    private final Region content;
    private final javafx.scene.transform.Scale scale = new javafx.scene.transform.Scale();
    private final DoubleProperty extra = new SimpleDoubleProperty(1);
    private String popupSheet = "";

    Zoomed(Region content) {
        this.content = content;
        content.getTransforms().add(scale);
        getChildren().add(content);
        extra.addListener((factor, was, is) -> requestLayout());
    }

    /** The user's own zoom, on top of what the window's size gives. */
    DoubleProperty extra() {
        return extra;
    }

    @Override
    protected void layoutChildren() {
        double fitting = Math.floor(Math.min(getWidth() / WIDTH, getHeight() / HEIGHT) * 8) / 8;
        // Below the smallest supported size it shrinks, which is better than to cut anything off.
        double zoom = extra.get() * Math.max(fitting, Math.min(1, Math.min(getWidth() / 1200, getHeight() / 640)));
        if (zoom <= 0) return;
        if (zoom != scale.getX()) Platform.runLater(() -> scalePopups(zoom));
        scale.setX(zoom);
        scale.setY(zoom);
        content.resizeRelocate(0, 0, Math.floor(getWidth() / zoom), Math.floor(getHeight() / zoom));
    }

    /** Menus and tooltips are windows of their own, which no transform reaches. */
    private void scalePopups(double zoom) {
        String css = String.format(
                Locale.ROOT,
                ".context-menu, .tooltip, .combo-box-popup { -fx-font-size: %.0fpx; }",
                13.5 * Math.max(1, zoom));
        String sheet = "data:text/css;base64," + Base64.getEncoder().encodeToString(css.getBytes(UTF_8));
        if (getScene() == null || sheet.equals(popupSheet)) return;
        getScene().getStylesheets().remove(popupSheet);
        getScene().getStylesheets().add(sheet);
        popupSheet = sheet;
    }
}
