package dev.duality.scene.dataflow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.export.picture.StepStage;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.staging.View;
import dev.duality.scene.Legibility;
import dev.duality.scene.Stages;
import dev.duality.scene.Storyboard;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.PressTarget.SelectGate;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.parts.PanelCatalog;
import dev.duality.testing.Runs;
import dev.duality.testing.Sends;
import dev.duality.trace.Event;
import dev.duality.trace.Recovery;
import dev.duality.trace.RunMode;
import dev.duality.trace.Trace;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DataflowViewTest {
    private static final String ONE =
            "topics: {in: {}, out: {}}\nsteps:\n- send: {topic: in, key: k, value: v, at: 5s}\n- send: {topic: in, key: k, value: w, at: 6s}";

    private static Picture at(String lesson, double step) {
        return Stages.of(lesson, View.DATAFLOW).at(step);
    }

    private static Storyboard of(String operators) {
        return Stages.of(
                Runs.lesson("builder.<String, String>stream(\"in\")\n" + operators.replace(").", ")\n.") + ";", ONE),
                View.DATAFLOW);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        .mapValues(v -> v + v).to("out")                                    | mapValues v + v         | mapValues w → ww
        .selectKey((k, v) -> v).to("out")                                   | selectKey v             | selectKey key k → w
        .filter((k, v) -> v != null).to("out")                              | filter v != null        | filter: passes v != null is true
        .filter((k, v) -> v == null).to("out")                              | filter v == null        | filter: rejects v == null is false
        .flatMapValues(v -> List.of(v, v)).to("out")                        | flatMapValues List.of(v, v) | flatMapValues 1 in, 2 out
        .groupByKey().count()                                               | count per key           | count 1 + 1 = 2
        .groupByKey().reduce(String::concat)                                | reduce String::concat   | reduce old v in w new vw
        .groupByKey().aggregate(() -> "7", (k, v, all) -> all + 1)          | aggregate all + 1       | aggregate old 71 in w new 711
        .toTable()                                                          | toTable latest per key  | toTable upsert k
        .split().branch((k, v) -> false).branch((k, v) -> true)             | split                   | split branch 2 of 2
        .to("out")                                                          | to                      | to
        """)
    void aGateShowsItsCodeAtRestAndThenWhatTheTraceSaw(String operators, String atRest, String inUse) {
        Storyboard board = of(operators);

        assertThat(Stages.gates(board.at(0))).containsExactly(atRest);
        assertThat(Stages.gates(board.at(2))).containsExactly(inUse);
    }

    @Test
    void anExtractorShowsTheTimeThatItGave() {
        Lesson lesson =
                Runs.lesson("builder.stream(\"in\", Consumed.with((record, time) -> 42_000L)).to(\"out\");", ONE);

        assertThat(Stages.gates(Stages.of(lesson, View.DATAFLOW).at(1))).containsExactly("stream time 42s");
    }

    @Test
    void aDroppedRecordStaysInItsTrayAndAFilterIsNotRed() {
        Picture end = at("released/there-and-back", 7);

        assertThat(Stages.lines(end, "tray:")).containsExactly("alice /home step 1");
        assertThat(end.cards().flatMap(card -> card.captions().stream()))
                .anyMatch(caption -> caption.text().equals("the filter said no"))
                .noneMatch(caption -> caption.colour() == Palette.LIGHT.bad());
    }

    @Test
    void aThrowTurnsItsGateRedAndItStaysSoOnceTheApplicationHasStopped() {
        Storyboard board = of(".mapValues(v -> v.substring(5)).to(\"out\")");

        assertThat(board.at(2).cards().filter(card -> card.target() instanceof SelectGate))
                .singleElement()
                .satisfies(gate -> {
                    assertThat(Stages.text(gate)).startsWith("✗ mapValues throws");
                    assertThat(gate.boxStyle().stroke()).isEqualTo(Palette.LIGHT.bad());
                });
    }

    @Test
    void aMissMeetsAnEmptySlotAndALineShowsTheRowInTheOtherLane() {
        Picture miss = at("released/co-partitioning", 4);
        Rect row = Stages.cards(miss, "store:tiers/1").get(0).box();

        assertThat(Stages.lines(miss, "store:tiers/0")).containsExactly("bob silver", "chen ✗ no row");
        assertThat(Stages.links(miss, "elsewhere/"))
                .singleElement()
                .matches(line -> row.grown(4)
                        .contains(line.route().end().x(), line.route().end().y()));
        assertThat(Stages.texts(miss)).contains("web has no partition 1");
    }

    @Test
    void onlyTheRecordThatChangesPartitionCrossesALane() {
        Picture move = at("released/repartitioning", 4);
        double border = Stages.card(move, "lane:1").box().y();

        assertThat(Stages.links(move, ""))
                .filteredOn(line -> (line.route().start().y() < border)
                        != (line.route().end().y() < border))
                .singleElement()
                .matches(line -> Stages.trace("released/repartitioning")
                        .event(line.event())
                        .record()
                        .key()
                        .equals("Oslo"));
        assertThat(Stages.texts(move))
                .contains(
                        "hash(Oslo) % 2 = 0",
                        "hash(Lima) % 2 = 1", "groupBy − Oslo + Lima", "count 2 − 1 = 1", "count 1 + 1 = 2");
    }

    @Test
    void aWriteToAGlobalTableFansOutAndTheKTableBesideItGetsNoArrow() {
        Picture write = at("released/global-table", 1);
        Rect comparison = Stages.card(write, "comparison:countries").box().grown(3);

        assertThat(Stages.lines(write, "store:names")).containsExactly("DE Germany", "DE Germany");
        assertThat(Stages.links(write, "hop/")).hasSize(3);
        assertThat(Stages.links(write, ""))
                .noneMatch(line -> comparison.contains(
                        line.route().end().x(), line.route().end().y()));
    }

    @Test
    void aTableWithNoStoreIsAGhostOfWhatItsNodeForwarded() {
        Picture picture = at("released/derived-tables", 5);

        assertThat(Stages.lines(picture, "ghost:0")).containsExactly("alice 30 ~120~", "bob 150 ~40~");
        assertThat(Stages.lines(picture, "ghost:1")).containsExactly("~alice~ ~120~", "bob 150");
    }

    @Test
    void aCacheShowsWhatWaitsInItAndHowFullKafkaSaysItIs() {
        Storyboard board = Stages.of("released/record-cache", View.DATAFLOW);
        ToDoubleFunction<Integer> filled = step ->
                Stages.card(board.at(step), "cache:counts/0/gauge").boxStyle().tab();

        assertThat(Stages.lines(board.at(3), "cache:")).containsExactly("alice 3 ~2~ 3 writes");
        assertThat(Stages.lines(board.at(3), "store:")).isEmpty();
        assertThat(filled.applyAsDouble(0)).isZero();
        assertThat(filled.applyAsDouble(3))
                .isPositive()
                .isEqualTo(filled.applyAsDouble(1))
                .isLessThan(filled.applyAsDouble(5));
    }

    @Test
    void aForeignKeyJoinShowsReferencesFirstAndItsMessagesOnDemand() {
        Picture closed = at("released/foreign-key-join", 6);
        Picture open = Stages.of(
                        Stages.lesson("released/foreign-key-join"),
                        Stages.trace("released/foreign-key-join"),
                        View.DATAFLOW,
                        Stages.WIDE,
                        "messages")
                .at(6);

        assertThat(Stages.links(closed, "reference/"))
                .extracting(line -> line.key().replaceAll("[^>]*/", ""))
                .containsExactlyInAnyOrder("alice>green", "bob>red");
        assertThat(Stages.texts(closed)).noneMatch(text -> text.contains("subscri"));
        assertThat(Stages.texts(open)).contains("green subscribe alice", "red unsubscribe alice");
    }

    @Test
    void aChangelogShowsOnlyInTheStepThatReadsIt() {
        assertThat(Stages.lines(at("released/partitions-and-tasks", 5), "changelog:"))
                .isEmpty();
        assertThat(Stages.lines(at("released/partitions-and-tasks", 6), "changelog:"))
                .containsExactly("chen Lima");
    }

    @ParameterizedTest
    @MethodSource("dev.duality.lesson.format.Course#names")
    void aLessonFitsTheSmallestWindowAndItsBoxesKeepTheirPlace(String name) {
        Lesson lesson = Stages.lesson(name);
        Trace trace = Stages.trace(name);
        Storyboard board = Stages.of(name, PanelCatalog.initialView(lesson.guide(), trace.plan()));
        // These scroll up and down in the smallest window, and follow the action.
        boolean tall = Set.of("quiz-partitions-and-joins", "quiz-log-and-state", "more-partitions", "choosing")
                .contains(name);
        Map<String, Rect> places = new HashMap<>();

        for (int step = 0; step <= trace.steps() && lesson.guide().compare().isEmpty(); step++) {
            // Another topology, more partitions, or other panels make another picture.
            if (Event.facts(trace.step(step), Recovery.Replanned.class)
                            .findAny()
                            .isPresent()
                    || !StepStage.scriptedOptions(lesson, trace.plan(), step)
                            .panels()
                            .equals(StepStage.scriptedOptions(lesson, trace.plan(), 0)
                                    .panels())) {
                places.clear();
            }
            assertThat(board.at(step).width()).isLessThanOrEqualTo(Stages.WIDE);
            assertThat(board.at(step).height()).isLessThanOrEqualTo(tall ? 1.5 * Stages.HIGH : Stages.HIGH);
            board.at(step)
                    .cards()
                    .filter(card ->
                            card.key().equals(card.group()) && !card.key().contains("tray:"))
                    .forEach(card -> assertThat(places.computeIfAbsent(card.key(), key -> card.box()))
                            .as(card.key())
                            .isEqualTo(card.box()));
        }
    }

    @Test
    void fortyOperatorsOnTwelvePartitionsFoldAndFollowTheAction() {
        String chain = IntStream.range(0, 38)
                .mapToObj(i -> i == 20 ? ".groupByKey().reduce((a, b) -> b).toStream()" : ".mapValues(v -> v)")
                .collect(joining("\n"));
        Lesson lesson = Runs.withActions(
                Runs.lesson(
                        "builder.<String, String>stream(\"in\")" + chain + "\n.to(\"out\");",
                        "topics: {in: {partitions: 12}, out: {partitions: 12}}\nsteps: []"),
                IntStream.range(0, 20)
                        .mapToObj(i -> Sends.of("in", "key" + i, "v" + i, null, null))
                        .toList());
        Trace trace = Runs.run(lesson, RunMode.SIDE_BY_SIDE);
        Storyboard board = Stages.of(lesson, trace, View.DATAFLOW, Stages.WIDE);
        Storyboard unfolded = Stages.of(lesson, trace, View.DATAFLOW, Stages.WIDE, "chains");

        for (int step = 1; step <= 20; step++) {
            assertThat(board.at(step).height()).isLessThanOrEqualTo(Stages.HIGH);
            assertThat(Stages.lines(board.at(step), "topic:out")).contains("key" + (step - 1) + " v" + (step - 1));
        }
        assertThat(Stages.gates(board.at(0)).stream().distinct())
                .containsExactly("mapValues and 19 more v", "reduce b", "mapValues and 16 more");
        assertThat(unfolded.at(0).cards().filter(card -> card.key().matches("gate:\\d+/0")))
                .hasSize(39);
        assertThat(Stages.frames(unfolded, 1, 9).stream()
                        .map(frame -> frame.action().centreX())
                        .toList())
                .isSorted()
                .last()
                .matches(x -> x > 2 * Stages.WIDE);
    }

    @Test
    void aTopologyThatFeedsItselfOrPicksItsTopicAtRunTimeIsDrawn() {
        Picture loop = of(".filter((k, v) -> v.length() < 3).mapValues(v -> v + \"!\").to(\"in\")")
                .at(1);
        Picture routed = of(".to((k, v, context) -> \"out\")").at(1);

        assertThat(Stages.lines(loop, "topic:in")).containsExactly("k v", "k v!", "k v!!");
        assertThat(Stages.lines(routed, "topic:out")).containsExactly("k v");
        assertThat(Stages.links(routed, "hop/")).hasSize(2);
        assertThat(Stream.of(loop, routed).flatMap(picture -> Legibility.faults(picture).stream()))
                .isEmpty();
    }

    @Test
    void aKeyKeepsItsColourFromLessonToLessonAndThroughAnEditOfTheCode() {
        String steps =
                "topics: {in: {}, out: {}}\nsteps:\n- send: {topic: in, key: x1, value: v}\n- send: {topic: in, key: x9, value: w}";
        Trace plain = Runs.run(Runs.lesson("builder.stream(\"in\").to(\"out\");", steps));
        Trace rekeyed = Runs.run(Runs.lesson("builder.stream(\"in\").selectKey((k, v) -> v).to(\"out\");", steps));

        assertThat(rekeyed.keyColour("x9")).isEqualTo(plain.keyColour("x9")).isNotEqualTo(plain.keyColour("x1"));
        assertThat(Stages.trace("released/co-partitioning").keyColour("bob"))
                .isEqualTo(Stages.trace("released/stream-and-table").keyColour("bob"));
    }

    @Test
    void isTheDefaultForATopologyThatDoesMoreThanReadAndIsWhatPartitionsOpens() {
        Function<Lesson, View> opensOn = lesson ->
                PanelCatalog.initialView(lesson.guide(), Runs.run(lesson).plan());

        assertThat(opensOn.apply(Runs.lesson("builder.table(\"in\").toStream().to(\"out\");", ONE)))
                .isEqualTo(View.FLOW);
        assertThat(opensOn.apply(Runs.lesson("builder.stream(\"in\").mapValues(v -> v).to(\"out\");", ONE)))
                .isEqualTo(View.DATAFLOW);
        assertThat(opensOn.apply(Runs.lesson("builder.table(\"in\");", "view: partitions\n" + ONE)))
                .isEqualTo(View.DATAFLOW);
        assertThat(opensOn.apply(Runs.lesson(
                        "builder.stream(\"in\").mapValues(v -> v).to(\"out\");", "panels: [{log: in}]\n" + ONE)))
                .isEqualTo(View.FLOW);
    }
}
