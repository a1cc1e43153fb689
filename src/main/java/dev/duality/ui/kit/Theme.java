package dev.duality.ui.kit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.duality.scene.draw.Palette;
import java.util.Map;
import javafx.application.Application;
import javafx.css.PseudoClass;
import javafx.scene.Scene;

/** How the window is coloured. */
public enum Theme {
    LIGHT(Palette.LIGHT),
    DARK(Palette.DARK);

    @SuppressWarnings("ImmutableEnumChecker") // A palette's lists are unmodifiable.
    private final Palette palette;

    Theme(Palette palette) {
        this.palette = palette;
    }

    public Palette palette() {
        return palette;
    }

    /** Gives a scene's controls this theme, and the style sheet the same colours as the stage. */
    public void apply(Scene scene) {
        Application.setUserAgentStylesheet(
                (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
        scene.setFill(Fonts.colour(palette.page()));
        Map<String, Integer> colours = Map.of(
                "page",
                palette.page(),
                "panel",
                palette.panel(),
                "line",
                palette.border(),
                "muted",
                palette.muted(),
                "accent",
                palette.accent(),
                "tint",
                palette.accentTint(),
                "good",
                palette.good(),
                "bad",
                palette.bad(),
                "warning",
                palette.warning(),
                "well",
                palette.well());
        scene.getRoot()
                .setStyle(colours.entrySet().stream()
                        .map(colour -> String.format("-du-%s: #%06x;", colour.getKey(), colour.getValue() & 0xFFFFFF))
                        .collect(joining()));
        scene.getRoot().pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), this == DARK);
        String sheet = requireNonNull(Theme.class.getResource("/dev/duality/assets/duality.css"))
                .toExternalForm();
        if (!scene.getStylesheets().contains(sheet)) scene.getStylesheets().add(0, sheet);
    }
}
