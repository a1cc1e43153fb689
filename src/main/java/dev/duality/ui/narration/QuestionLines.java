package dev.duality.ui.narration;

import dev.duality.lesson.Question;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.kit.MarkdownRuns;
import dev.duality.ui.model.PlaybackController;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.layout.FlowPane;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** Asks a step's question, and afterwards says how the user did. */
final class QuestionLines {
    /** What a choice's button adds to the width of its words. */
    private static final double CHOICE_MARGINS = 66;

    private final NarrationLines lines;
    private final PlaybackController playback;
    private final List<TextFlow> choiceTexts = new ArrayList<>();

    QuestionLines(NarrationLines lines, PlaybackController playback) {
        this.lines = lines;
        this.playback = playback;
    }

    void ask(Question question) {
        choiceTexts.clear();
        lines.add(MarkdownRuns.runs(question.question(), "strong"));
        FlowPane choices = new FlowPane(8, 4);
        for (int choice = 1; choice <= question.choices().size(); choice++) {
            choices.getChildren().add(button(question, choice));
        }
        choices.getChildren().add(Controls.label("or Next to skip", "hint"));
        lines.getChildren().add(choices);
    }

    private Button button(Question question, int choice) {
        String words = question.choices().get(choice - 1).text();
        Button button = Controls.button("choice-" + choice, "", () -> playback.answer(choice), "choice");
        TextFlow text = new TextFlow(MarkdownRuns.runs(words).toArray(Node[]::new));
        choiceTexts.add(text);
        // A button would not ask its graphic how tall it is when wrapped; a group does.
        button.setGraphic(Controls.row(
                9, Controls.unshrinkable(Controls.label(Question.letter(choice), "letter")), new Group(text)));
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        button.setAccessibleText("Choice " + Question.letter(choice) + ": " + words);
        return button;
    }

    void wrapAt(double width) {
        choiceTexts.forEach(text -> text.setMaxWidth(width - CHOICE_MARGINS));
    }

    /** While the answer plays on the stage. */
    void watch(Question question) {
        lines.add(MarkdownRuns.runs(question.question(), "muted"));
        Integer chosen = playback.predictions().get(question);
        if (chosen != null) {
            lines.add("You say: ", "accent", question.choices().get(chosen - 1).text());
        }
    }

    void reveal(Question question) {
        Integer chosen = playback.predictions().get(question);
        String answer = question.choices().get(question.answer() - 1).text();
        if (chosen == null) {
            lines.add(NarrationLines.lead("Answer: ", "muted", MarkdownRuns.runs(answer, "muted")));
            return;
        }
        Question.Choice choice = question.choices().get(chosen - 1);
        if (chosen == question.answer()) {
            lines.add("✓ Right. ", "good", choice.why());
            return;
        }
        List<Text> words = NarrationLines.lead("The answer: ", "good", MarkdownRuns.runs(answer, "good", "strong"));
        words.addAll(NarrationLines.lead("    ✗ Not “", "bad", MarkdownRuns.runs(choice.text(), "bad", "strong")));
        words.addAll(NarrationLines.lead("”. ", "bad", MarkdownRuns.runs(choice.why())));
        lines.add(words);
    }
}
