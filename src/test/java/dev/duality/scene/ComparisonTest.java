package dev.duality.scene;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.engine.Script;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.Variant;
import dev.duality.lesson.staging.View;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.parts.Interaction;
import dev.duality.scene.parts.ViewOptions;
import dev.duality.testing.Runs;
import dev.duality.trace.RunMode;
import dev.duality.trace.Trace;
import dev.duality.trace.compare.TraceDiff;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two runs side by side. */
class ComparisonTest {
    private static List<Storyboard> compared(String name, View view) {
        Lesson lesson = Stages.lesson(name);
        Variant variant = lesson.guide().variants().stream()
                .filter(one -> one.name().equals(lesson.guide().compare()))
                .findFirst()
                .orElseThrow();
        TraceDiff diff = new TraceDiff(
                Stages.trace(name), Runs.run(lesson.withSetup(variant.applyTo(lesson.setup())), RunMode.SIDE_BY_SIDE));
        return compared(lesson, diff, view);
    }

    private static List<Storyboard> compared(Lesson lesson, TraceDiff diff, View view) {
        return Stream.of(diff, diff.reversed())
                .map(side -> new Storyboard(
                        side.own(),
                        ViewOptions.of(lesson, side.own().plan(), view)
                                .with(Interaction.none(Interaction.Surface.STAGE)
                                        .on(Interaction.Surface.STAGE, Map.of(), side)),
                        Stages.STYLE,
                        625,
                        384))
                .toList();
    }

    private static List<String> marked(Picture picture) {
        return picture.cards()
                .filter(card -> card.key().endsWith("/differs"))
                .map(mark -> Stages.card(picture, mark.key().replace("/differs", "")))
                .map(card -> card.group() + " " + Stages.text(card))
                .toList();
    }

    @Test
    void marksWhatDiffersNowAndNotWhatOnlyCameLater() {
        List<Storyboard> runs = compared("released/record-cache", View.DATAFLOW);

        assertThat(marked(runs.get(1).at(3)))
                .containsExactlyInAnyOrder(
                        "store:counts/0 alice 3 ~2~",
                        "topic:totals/0 alice 1",
                        "topic:totals/0 alice 2",
                        "topic:totals/0 alice 3");
        assertThat(marked(runs.get(0).at(4))).isEmpty();
        assertThat(marked(runs.get(1).at(4)))
                .containsExactlyInAnyOrder("topic:totals/0 alice 1", "topic:totals/0 alice 2");
    }

    @Test
    void saysWhichOperatorTookAStoresNumber() {
        List<String> texts = compared("released/store-names", View.STATE).stream()
                .map(run -> run.at(1).cards().map(Stages::text).collect(joining(" | ")))
                .toList();

        // KSTREAM-SOURCE takes 0 in both runs, and 1 goes to the store or to KSTREAM-FILTER.
        assertThat(texts.get(0)).contains("STORE-0000000001").doesNotContain("took number");
        assertThat(texts.get(1)).contains("STORE-0000000002", "filter took number 1");
    }

    @ParameterizedTest
    @CsvSource({
        "released/record-cache, store:counts/0, topic:totals/0",
        "released/stream-table-join, store:tiers/0, topic:priced/0"
    })
    void putsLikeBoxesLevel(String lesson, String store, String topic) {
        List<Storyboard> runs = compared(lesson, View.DATAFLOW);

        for (String box : List.of(store, topic)) {
            assertThat(Stages.card(runs.get(0).at(5), box).box().y())
                    .isEqualTo(Stages.card(runs.get(1).at(5), box).box().y());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"released/record-cache", "released/stream-table-join", "released/store-names"})
    void isLegibleInHalfOfTheSmallestStage(String lesson) {
        for (Storyboard run : compared(lesson, Stages.lesson(lesson).guide().view())) {
            for (int step = 0; step <= Stages.trace(lesson).steps(); step++) {
                assertThat(Legibility.faults(run.at(step))).isEmpty();
                assertThat(run.at(step).width()).isLessThanOrEqualTo(625);
            }
        }
    }

    @Test
    void twoRunsShareOneTimeAxis() {
        IntFunction<Lesson> counting = minutes -> Script.lesson(
                "builder.stream(\"a\").groupByKey().windowedBy(TimeWindows.ofSizeWithNoGrace(Duration.ofMinutes("
                        + minutes + "))).count();",
                "topics: {a: {}}",
                "a x=1@10:01",
                "a x=1@10:03",
                "a x=1@10:09");
        Lesson lesson = counting.apply(5);
        Trace wide = Runs.run(counting.apply(15));
        TraceDiff diff = new TraceDiff(Runs.run(lesson), wide);

        assertThat(Stages.of(lesson, wide, View.TIME, 625).at(3).axis().scale())
                .isNotEqualTo(Stages.of(lesson, diff.own(), View.TIME, 625)
                        .at(3)
                        .axis()
                        .scale());
        List<Storyboard> runs = compared(lesson, diff, View.TIME);
        assertThat(runs.get(0).at(3).axis().scale())
                .isEqualTo(runs.get(1).at(3).axis().scale());
    }
}
