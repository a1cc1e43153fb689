package dev.duality.ui.challenge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.challenge.Attempts;
import dev.duality.lesson.Action;
import dev.duality.lesson.Code;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.Lessons;
import dev.duality.ui.Picks;
import dev.duality.ui.Window;
import dev.duality.ui.shell.Shell;
import java.nio.file.Path;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChallengeWindowTest {
    @TempDir
    Path data;

    private static void await(Window window, String verdict) {
        window.until(() -> Window.texts(window.stage.getScene().lookup("#verdict"))
                .anyMatch(text -> text.getText().contains(verdict)));
        window.frame();
    }

    private static void code(Window window, Code code) {
        window.act(() -> window.models().editor().changeSetup(setup -> setup.withCode(code), null));
    }

    @Test
    void hintsComeOneAtATimeAndASolvedChallengeStaysSolved() {
        try (Window window = new Window(data, "edit-the-table")) {
            await(window, "Not yet");
            assertThat(window.text("#goal")).contains("alice in Paris", "at most 3 steps");
            assertThat(window.click("#hint").text("#hints")).contains("Hint 1").doesNotContain("Hint 2");
            assertThat(window.click("#more-hints").text("#hints"))
                    .contains("Hint 2")
                    .doesNotContain("Solution");
            assertThat(window.click("#more-hints").text("#hints")).contains("Solution");
            assertThat(Window.get(() -> window.stage.getScene().getRoot().lookupAll("#overlay .scroll-bar")))
                    .isNotEmpty()
                    .noneMatch(Node::isVisible);
            window.click("#cancel").seek(3).send("alice", "Paris").send("dana", "Kyiv");
            await(window, "should not be there");
            window.act(() -> window.models().editor().add(new Action.Send("cities", "bob", null, null, null)));
            await(window, "Solved");
            window.click("#next-challenge");
            await(window, "still running");
        }
        try (Window window = new Window(data, "sandbox")) {
            assertThat(window.shows("#challenge")).isFalse();
            window.click("#lessons");
            assertThat(window.text("#lesson-edit-the-table")).contains("✓ solved");
            assertThat(window.text("#lesson-break-the-parser")).contains("unsolved");
            window.press(KeyCode.ESCAPE).open("edit-the-table");
            await(window, "Solved");
            assertThat(window.click("#hint").text("#hints")).contains("one more record");
        }
    }

    @Test
    void aRepairIsJudgedOnHiddenStepsAndIsNotHandedOut() {
        try (Window window = new Window(data, Attempts.HEADCOUNT)) {
            code(window, Attempts.halfRepaired());
            await(window, "leave with a tombstone");
            assertThat(window.seek(3).text("#workbench")).doesNotContain("Lima");
            code(window, Attempts.headcount("("));
            await(window, "cannot start");
            code(window, Attempts.repaired());
            await(window, "Solved");

            Path zip = data.resolve("copy.zip");
            Shell shell = window.main.shell();
            window.act(() -> new StudentCopies(
                            shell.models().document(), shell.desk().origin(), shell.notices())
                    .item(new Picks() {
                        @Override
                        public Optional<Path> toSave(String suggestedName) {
                            return Optional.of(zip);
                        }
                    })
                    .fire());
            window.until(() -> Window.texts(shell.notices())
                    .anyMatch(text -> text.getText().contains("without answers")));
            Lesson copy = Lessons.read(zip.toString());
            assertThat(copy.setup().code().text()).doesNotContain("toTable");
            assertThat(copy.guide().challenge().hidden()).isNull();

            window.act(() -> window.models().editor().changeSetup(setup -> setup.withInstances(2), null));
            await(window, "Against the rules");
        }
    }
}
