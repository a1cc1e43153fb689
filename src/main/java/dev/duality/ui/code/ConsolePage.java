package dev.duality.ui.code;

import dev.duality.lesson.Lesson;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.Document;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.control.ToggleButton;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;

/** The Console tab: what the lesson's code prints. */
public final class ConsolePage {
    private static final double REFRESH_MILLIS = 150;

    private ConsolePage() {}

    public static void addTo(CodePanel panel, ConsoleLog log, Document document) {
        CodeArea area = new CodeArea();
        area.setId("console");
        area.setEditable(false);
        area.setAccessibleText("What the lesson's code has printed");
        area.setPlaceholder(Controls.label("What the code prints with System.out appears here.", "hint"));
        ToggleButton tab = panel.addPage("Console", new VirtualizedScrollPane<>(area));
        PauseTransition gathering = new PauseTransition(javafx.util.Duration.millis(REFRESH_MILLIS));
        gathering.setOnFinished(done -> {
            String text = log.read();
            area.replaceText(text);
            area.getUndoManager().forgetHistory();
            area.showParagraphAtBottom(area.getParagraphs().size() - 1);
            tab.setText(text.isEmpty() ? "Console" : "Console •");
        });
        log.onChange(() -> Platform.runLater(gathering::play));
        // Anything but a record at the end replays the lesson, which prints it all again.
        document.version().addListener((version, was, is) -> {
            if (!continues(was.lesson(), is.lesson())) log.clear();
        });
    }

    private static boolean continues(Lesson before, Lesson after) {
        int count = before.steps().size();
        return before.setup().equals(after.setup())
                && count <= after.steps().size()
                && before.actions().equals(after.actions().subList(0, count));
    }
}
