package dev.duality.course;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.check.Attempts;
import dev.duality.engine.Script;
import dev.duality.export.picture.StepStage;
import dev.duality.lesson.Action.Send;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.format.Course;
import dev.duality.lesson.staging.Light;
import dev.duality.scene.Stages;
import dev.duality.scene.Storyboard;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.overlay.Lights;
import dev.duality.scene.parts.Interaction;
import dev.duality.scene.parts.ViewOptions;
import dev.duality.testing.Runs;
import dev.duality.trace.Event;
import dev.duality.trace.Trace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the bundled lessons put on the stage, step by step. */
class StagingTest {
    /** The stage of the window as it first opens. */
    private static final Rect ROOM = new Rect(0, 0, 1580, 600);

    private static Storyboard board(Lesson lesson, Trace trace, int step) {
        ViewOptions options = StepStage.scriptedOptions(lesson, trace.plan(), step);
        return new Storyboard(
                trace,
                options.with(Interaction.none(Interaction.Surface.STAGE)),
                Stages.STYLE,
                ROOM.width(),
                ROOM.height());
    }

    @ParameterizedTest
    @MethodSource("dev.duality.lesson.format.Course#lessonNames")
    void everyLightFallsOnSomethingAndShowsItsNote(String name) {
        Lesson lesson = Course.read(name);
        IntFunction<Optional<StepStage.ComparedRun>> compared = StepStage.scriptedComparisons(lesson, Runs::run);
        for (int step = 1; step <= lesson.steps().size(); step++) {
            for (Light light : lesson.steps().get(step - 1).staging().light()) {
                if (light.kind() == Light.Kind.CODE) {
                    assertThat(lesson.setup().code().text()).contains(light.subject());
                    continue;
                }
                Trace trace =
                        light.compared() ? compared.apply(step).orElseThrow().trace() : Stages.trace(name);
                Storyboard board = board(lesson, trace, step);
                assertThat(new Lights(trace.underPlanOfStep(step), Stages.STYLE, ROOM).lit(board.at(step), light))
                        .as("step %d: %s", step, light)
                        .isNotEmpty();
                if (!light.note().isEmpty()) {
                    assertThat(Stages.texts(board.lit(step, List.of(light))))
                            .anyMatch(text -> text.equals(light.note())
                                    || (light.kind() == Light.Kind.BYTES
                                            && text.matches(Pattern.quote(light.note()) + "(( [0-9a-f]{2})+| null)")));
                }
            }
        }
    }

    /**
     * The same question is drawn again from a run that ends before it. Boxes may be sized for what is to come, so places
     * and the axis may differ, but no word may be added other than those of the record that waits.
     */
    @ParameterizedTest
    @MethodSource("dev.duality.lesson.format.Course#lessonNames")
    void nothingThatIsShownDuringAQuestionComesFromALaterStep(String name) {
        Lesson lesson = Course.read(name);
        Trace whole = Stages.trace(name);
        for (int asked : lesson.questionsAfter(0).toArray()) {
            int step = asked - 1;
            Picture shown = board(lesson, whole, asked).awaiting(step, false);
            Picture blind = board(lesson, whole.upTo(step), asked).awaiting(step, false);

            assertThat(shown.cards().filter(card -> card.event() != Event.NONE))
                    .as("step %d", asked)
                    .allMatch(card -> whole.state(step).includes(card.event()));
            assertThat(words(shown))
                    .as("step %d", asked)
                    .filteredOn(word -> !whole.plan().topics().containsKey(word))
                    .isSubsetOf(words(blind));
            if (lesson.steps().get(step).action() instanceof Send send) {
                assertThat(Stages.card(shown, "next").description()).endsWith("to " + send.topic());
            }
        }
    }

    private static Set<String> words(Picture picture) {
        return picture.cards()
                .filter(card -> Stream.of("next", "tick/", "button").noneMatch(card.key()::startsWith))
                // A log that is cleaned later has its settings and segments on show from the start.
                .filter(card -> !card.key().endsWith("/settings") && !card.key().contains("/segment/"))
                .flatMap(card -> card.description().isEmpty()
                        ? card.captions().stream().map(Caption::text)
                        : Stream.of(card.description()))
                // Such a log also has room for each record's own timestamp. The arrows say that a time lies beyond the
                // axis.
                .map(word -> word.replaceFirst("^(offset \\d+) · \\d.*", "$1").replaceAll("‹ | ›", ""))
                .collect(Collectors.toSet());
    }

    @Test
    void aLightOnNullFallsOnlyOnTombstones() {
        Lesson lesson = Script.lesson(
                "builder.stream(\"a\").foreach((k, v) -> {});",
                "topics: {a: {}}",
                "a x=1",
                "a x=null",
                "a x=\"null\"",
                "light: {topic: a, value: null}");
        Trace trace = Runs.run(lesson);

        assertThat(new Lights(trace, Stages.STYLE, ROOM)
                        .lit(
                                board(lesson, trace, 4).at(4),
                                lesson.steps().get(3).staging().light().get(0)))
                .map(Stages::text)
                .singleElement()
                .asString()
                .startsWith("x ∅ null");
    }

    @Test
    void aPanelInBytesShowsWhatTheSerdeWrote() {
        Picture picture =
                board(Course.read("serdes"), Stages.trace("serdes"), 2).at(2);

        // Kafka's Integer serde writes four bytes, the highest first.
        assertThat(Stages.lines(picture, "log:sales")).containsExactly("Tea 00 00 00 03", "tea 00 00 00 05");
        assertThat(Stages.lines(picture, "store:sold")).containsExactly("tea 00 00 00 08 ~ update");
    }

    @Test
    void aForeignKeyIsLookedUpBetweenItsSubscriptionAndItsResponse() {
        Picture picture = board(Course.read("foreign-key-join"), Stages.trace("foreign-key-join"), 9)
                .at(9);

        assertThat(Stages.gates(picture)).containsExactly("join subscribes", "join looks up sales: floor 4");
    }

    @Test
    void theLessonsThatFollowSerdesNeedNoDefaultSerde() {
        List<String> names = Course.lessonNames();
        for (String name : names.subList(names.indexOf("serdes") + 1, names.size())) {
            Lesson lesson = Course.read(name);
            Trace run = Runs.run(withNoDefaultSerde(lesson));
            assertThat(run.end().failure()).as(name).isEmpty();
            for (String topic : run.plan().outputs()) {
                assertThat(Runs.records(run, topic)).as(name).isEqualTo(Runs.records(Stages.trace(name), topic));
            }
        }
    }

    @Test
    void withNoDefaultSerdeKafkaRefusesASinkThatNamesNone() {
        Lesson lesson = withNoDefaultSerde(Course.read("serdes"));

        assertThat(Runs.run(lesson).state(0).failure().orElseThrow().message()).containsIgnoringCase("serde");
        assertThat(Runs.records(Runs.run(Attempts.setting(lesson, "produced", "true")), "reorders"))
                .containsExactly("tea=6");
    }

    private static Lesson withNoDefaultSerde(Lesson lesson) {
        return lesson.withSetup(
                lesson.setup().withConfig(Map.of("default.key.serde", "none", "default.value.serde", "none")));
    }
}
