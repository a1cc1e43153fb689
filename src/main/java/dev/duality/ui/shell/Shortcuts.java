package dev.duality.ui.shell;

import static java.util.stream.Collectors.joining;

import dev.duality.ui.kit.Controls;
import dev.duality.ui.kit.Overlay;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Slider;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.fxmisc.richtext.GenericStyledArea;
import org.jspecify.annotations.Nullable;

/** The window's keys, kept with their meanings so that the sheet on {@code ?} cannot fall behind them. */
public final class Shortcuts {
    /** When a key is the window's, and not the focused control's. */
    public enum Reach {
        /** Unless the user is typing, or working a control that has a use for it. */
        STAGE,
        ALWAYS
    }

    private record Shortcut(
            String keys, String meaning, Reach reach, Predicate<KeyEvent> matches, Consumer<KeyEvent> action) {}

    private final List<Shortcut> all = new ArrayList<>();

    Shortcuts(Scene scene, BooleanSupplier suspended) {
        scene.addEventFilter(KeyEvent.ANY, key -> {
            if (suspended.getAsBoolean() || key.getEventType() == KeyEvent.KEY_RELEASED) return;
            all.stream()
                    .filter(shortcut -> shortcut.matches().test(key)
                            && (shortcut.reach() == Reach.ALWAYS || !wantedBy(scene.getFocusOwner(), key)))
                    .findFirst()
                    .ifPresent(shortcut -> {
                        key.consume();
                        shortcut.action().accept(key);
                    });
        });
    }

    /** {@code keys} are as {@link KeyCombination#valueOf} reads them. An empty meaning keeps them off the sheet. */
    public void on(String meaning, Reach reach, Runnable action, String... keys) {
        List<KeyCombination> combinations =
                Stream.of(keys).map(KeyCombination::valueOf).toList();
        String names = Stream.of(keys)
                .map(name ->
                        name.replace("Shortcut", System.getProperty("os.name").contains("Mac") ? "⌘" : "Ctrl"))
                .collect(joining(", "));
        all.add(new Shortcut(
                names,
                meaning,
                reach,
                key -> key.getEventType() == KeyEvent.KEY_PRESSED
                        && combinations.stream().anyMatch(combination -> combination.match(key)),
                key -> action.run()));
    }

    /** By the character that is typed, wherever the user's keyboard has it. */
    public void onTyped(String shownAs, String characters, String meaning, Consumer<String> action) {
        all.add(new Shortcut(
                shownAs,
                meaning,
                Reach.STAGE,
                key -> key.getEventType() == KeyEvent.KEY_TYPED
                        && key.getCharacter().length() == 1
                        && characters.contains(key.getCharacter())
                        && (!key.isShortcutDown() || key.isAltDown()),
                key -> action.accept(key.getCharacter())));
    }

    private static boolean wantedBy(@Nullable Node focus, KeyEvent key) {
        KeyCode code = key.getCode();
        // An empty field has nothing to undo, and after Send that is where the keyboard is.
        if (focus instanceof TextInputControl text) {
            return !(text.getText().isEmpty()
                    && (key.isShortcutDown() || code == KeyCode.LEFT || code == KeyCode.RIGHT || code == KeyCode.HOME));
        }
        if (focus instanceof GenericStyledArea<?, ?, ?> area) return area.isEditable();
        if (focus instanceof Slider) return code.isNavigationKey();
        if (focus instanceof ComboBoxBase<?> box && box.isShowing()) return true;
        // Space presses a control that the user has tabbed to. After a click it still means Play.
        return code == KeyCode.SPACE
                && (focus instanceof ButtonBase || focus instanceof ComboBoxBase)
                && focus.isFocusVisible();
    }

    void show(Overlay overlay) {
        GridPane grid = new GridPane(14, 5);
        grid.setId("shortcuts");
        List<Shortcut> listed =
                all.stream().filter(shortcut -> !shortcut.meaning().isEmpty()).toList();
        int rows = (listed.size() + 1) / 2;
        for (int i = 0; i < listed.size(); i++) {
            grid.add(Controls.whole(Controls.label(listed.get(i).keys(), "strong")), 2 * (i / rows), i % rows);
            grid.add(Controls.paragraph(listed.get(i).meaning()), 2 * (i / rows) + 1, i % rows);
        }
        Button close = overlay.cancel("Close");
        Node footnote = Controls.paragraph(
                "Tab reaches every record: Enter picks it, Shift+Enter picks a second, and Up and Down scroll its list. Esc leaves a field, and clears the selection.",
                "hint");
        overlay.dialog("Keyboard shortcuts", new VBox(12, grid, footnote), 900, close, close);
    }
}
