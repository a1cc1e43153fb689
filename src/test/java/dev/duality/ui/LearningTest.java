package dev.duality.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.check.Attempts;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.LessonGuide;
import dev.duality.lesson.format.Course;
import dev.duality.lesson.format.LessonId;
import dev.duality.profile.DraftMetadata;
import dev.duality.profile.Drafts;
import dev.duality.profile.LessonProgress;
import dev.duality.profile.UserProfile;
import dev.duality.testing.Runs;
import dev.duality.ui.author.Author;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import javafx.scene.control.Toggle;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The course as a beginner meets it. */
class LearningTest {
    private static final List<String> LATER_TOOLS =
            List.of("#key", "#code", "#story", "#view-dataflow", "#file", "#what-if");

    @TempDir
    Path home;

    @Test
    void theFirstScreenIsBareAndOneSwitchShowsEverything() {
        try (Window window = Window.asFound(home, null)) {
            assertThat(LATER_TOOLS).noneMatch(window::shows);
            assertThat(List.of("#lessons", "#next", "#narration")).allMatch(window::shows);

            window.choose("#more", "Show all tools");
            assertThat(LATER_TOOLS).allMatch(window::shows);
        }
        try (Window window = Window.asFound(home, null)) {
            assertThat(LATER_TOOLS).allMatch(window::shows);
        }
    }

    @Test
    void aGoalStaysInSightUntilTheRunTicksItOff() {
        try (Window window = Window.asFound(home, null)) {
            window.press(KeyCode.END, KeyCode.RIGHT).send("dana", "figs");
            assertThat(window.text("#narration"))
                    .contains("○ Try:", "Bring bob back")
                    .doesNotContain("An insert");

            window.send("bob", "figs").awaitText("#narration", "An insert.");
            assertThat(window.text("#narration")).contains("✓").doesNotContain("Your changes alter");
            assertThat(window.shows("#next-lesson")).isTrue();
        }
    }

    @Test
    void onlyPlayingEveryStepCompletesALesson() {
        LessonId lesson = new LessonId.Bundled("rekeying");
        try (Window window = new Window(home, lesson.key())) {
            LessonProgress progress = window.main.parts().session().progress();
            window.press(KeyCode.END);
            assertThat(progress.done(lesson, 4)).isFalse();

            window.press(
                    KeyCode.HOME, KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.RIGHT, KeyCode.B, KeyCode.RIGHT, KeyCode.B);
            assertThat(progress.done(lesson, 4)).isTrue();
        }
    }

    @Test
    void aQuestionShowsTheRecordToComeAndNoWordOnWhatFollows() {
        try (Window window = new Window(home, "punctuation")) {
            window.seek(4).press(KeyCode.RIGHT);
            assertThat(window.text("#page"))
                    .contains("Which run sends")
                    .doesNotContain("First difference", "Same rows");

            window.press(KeyCode.B).awaitText("#page", "First difference: step 5");

            window.open("suppress").seek(5).press(KeyCode.RIGHT);
            assertThat(window.text("#stage")).contains("next, stamped 10:06").doesNotContain("waits");
            assertThat(window.text("#story")).endsWith("Make your prediction first.");
        }
    }

    @Test
    void theWordsWaitUntilTheAnswerHasPlayed() {
        try (Window window = new Window(home, null)) {
            window.seek(2).press(KeyCode.RIGHT);

            Fx.get(Executors.callable(() -> {
                window.models().playhead().reducedMotion().set(false);
                window.models().playhead().speed().set(0.01);
                window.models().playback().answer(1);
            }));
            window.frame();
            window.frame();
            assertThat(window.text("#narration")).doesNotContain("Right", "upsert");

            assertThat(window.press(KeyCode.RIGHT).text("#narration")).contains("Right", "upsert");
        }
    }

    @Test
    void aLetterAnswersAfterARecordWasSentAndADigitNeverMeansAnotherNumber() {
        try (Window window = new Window(home, null)) {
            window.seek(2).send("alice", "tea").seek(3).press(KeyCode.PAGE_DOWN, KeyCode.B);
            assertThat(window.text("#narration")).contains("✗", "The answer: 2");

            assertThat(window.press(KeyCode.LEFT, KeyCode.RIGHT, KeyCode.DIGIT2).text("#narration"))
                    .contains("✓ Right");
        }
    }

    @Test
    void aRecordThatTheBrokerRefusesBecomesNoStep() {
        try (Window window = new Window(home, "compaction")) {
            window.send("", "€9").awaitText("#record-fault", "The broker refuses");

            assertThat(window.text("#step-count")).isEqualTo("step 0 of 9");
        }
    }

    @Test
    void aBareNumberKeepsTheUnitThatWasOnShow() {
        try (Window window = new Window(home, "late-records")) {
            Author.fill(window, "#param-window-text", "6");
            window.click("#param-window-text").press(KeyCode.ENTER);

            assertThat(Fx.get(() -> window.models().document().lesson().setup().params()))
                    .containsEntry("window", "6m");
        }
    }

    @Test
    void withTheCacheOnTheFirstLessonsPanelsAgreeWithEachOther() {
        try (Window window = new Window(home, null)) {
            window.choose("#production", "Switch to production defaults").seek(7);

            assertThat(window.lines("changes:purchases"))
                    .hasSameSizeAs(window.lines("stream:purchases"))
                    .hasSize(7);
        }
    }

    @Test
    void someoneWhoUsedTheReleaseHasEveryToolAndKeepsWhatTheyFinished() throws IOException {
        Files.writeString(
                home.resolve("settings.properties"),
                "format=1\nlast=stream-and-table\nfurthest.stream-and-table=8\nfurthest.tombstones=7\n");
        try (Window window = Window.asFound(home, null)) {
            LessonProgress progress = window.main.parts().session().progress();

            assertThat(LATER_TOOLS).allMatch(window::shows);
            assertThat(progress.done(new LessonId.Bundled("stream-and-table"), 10))
                    .isTrue();
            assertThat(progress.done(new LessonId.Bundled("tombstones"), 9)).isFalse();
        }
    }

    @Test
    void aDraftOfALessonThatHasBeenRewrittenOpensWhole() {
        LessonId id = new LessonId.Bundled("join-windows");
        Lesson released = Runs.released(id.key());
        Lesson mine = Attempts.adding(released, Attempts.send("movies", "3", "{\"title\":\"Jaws\"}"));
        try (Drafts.Draft draft = UserProfile.in(home, problem -> {}).drafts().claim(id)) {
            draft.save(mine, released, new DraftMetadata(Optional.of(id), "", "", ""));
        }
        try (Window window = new Window(home, id.key())) {
            assertThat(Author.actions(window)).isEqualTo(mine.actions());
            assertThat(Author.end(window)).contains("Jaws");
            assertThat(window.text("#notices")).contains("has been rewritten");

            assertThat(Author.actions(window.click("#reset")))
                    .isEqualTo(Course.read(id.key()).actions());
        }
    }

    @Test
    void otherCodeInANewLessonLeavesNothingOfTheTemplate() {
        try (Window window = new Window(home, null)) {
            window.open(LessonId.ofNew("count").key());
            Author.writeCode(window, "builder.stream(\"apples\").to(\"pears\");");
            window.click("#run-code");

            Lesson lesson = Fx.get(window.models().document()::lesson);
            assertThat(lesson.setup().topics()).containsOnlyKeys("apples", "pears");
            assertThat(lesson.steps()).isEmpty();
            assertThat(lesson.guide()).isEqualTo(LessonGuide.NONE);
        }
    }

    @Test
    void aBeginnerMeetsNoHintBeforeTheLessonsEnd() {
        try (Window window = Window.asFound(home, "late-records")) {
            window.seek(1);
            assertThat(List.of("#story", "#params")).noneMatch(window::shows);
            assertThat(window.press(KeyCode.F8).shows("#story")).isTrue();

            assertThat(window.press(KeyCode.END, KeyCode.RIGHT).shows("#params"))
                    .isTrue();
        }
    }

    @Test
    void aParamShowsTheValueThatADeploymentGaveIt() {
        try (Window window = new Window(home, "store-names")) {
            Callable<Boolean> filtered = () -> ((Toggle) window.node("#param-filtered-true")).isSelected();

            window.seek(3);
            assertThat(Fx.get(filtered)).isFalse();
            window.seek(4);
            assertThat(Fx.get(filtered)).isTrue();
        }
    }
}
