package dev.duality.scene.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.engine.cluster.Topologies;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.staging.View;
import dev.duality.scene.Stages;
import dev.duality.scene.Storyboard;
import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.support.Times;
import dev.duality.testing.Runs;
import dev.duality.testing.Sends;
import dev.duality.trace.RunMode;
import dev.duality.trace.Trace;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.findings.PairExplainer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeViewTest {
    private static final String JOIN =
            "builder.<String, String>stream(\"a\").join(builder.<String, String>stream(\"b\"), (l, r) -> l + r, JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofSeconds(5))).to(\"out\");";

    private static Picture at(String lesson, double step) {
        return Stages.of(lesson, View.TIME).at(step);
    }

    @Test
    void eachTaskHasABandWithItsOwnClockAndItsOwnRecords() {
        Picture picture = at("released/left-and-outer", 4);

        assertThat(Stages.texts(picture))
                .contains("stream time 10:12", "stream time 10:03", "time (UTC)", "jam held until after 10:08");
        assertThat(Stages.lines(picture, "lane:orders/0_0")).containsExactly("o2 rice");
        assertThat(Stages.lines(picture, "lane:orders/0_1")).containsExactlyInAnyOrder("o1 tea", "o3 jam");
    }

    @Test
    void aLaneShowsItsTopicsOwnKeysAndAWindowThatTheAxisCutsIsOpenEnded() {
        Picture picture = at("released/join-windows", 7);

        assertThat(Stages.lines(picture, "lane:ratings")).anyMatch(line -> line.startsWith("alice "));
        assertThat(picture.cards().filter(card -> card.key().matches("window/\\d+")))
                .singleElement()
                .extracting(card -> card.boxStyle().form())
                .isEqualTo(BoxStyle.Form.OPEN_RIGHT);
    }

    @Test
    void anAsOfLookupPointsStraightAtItsTimeAndThePlainTableHasALane() {
        Picture picture = at("released/versioned-tables", 3);
        double x = picture.axis().x(Times.parseTime("10:04"));

        assertThat(Stages.links(picture, "lookup/"))
                .hasSize(2)
                .anyMatch(line ->
                        line.route().start().x() == x && line.route().end().x() == x);
        assertThat(Stages.texts(picture)).contains("as of 10:04: €10", "now: €12");
        assertThat(Stages.lines(picture, "bars:plain")).containsExactly("acme €12 last written");
    }

    @Test
    void aSessionsGapIsAsLongAsTheCodeSays() {
        Picture picture = at("released/windows", 6);

        assertThat(picture.cards().filter(card -> card.key().endsWith("/gap")))
                .singleElement()
                .extracting(card -> picture.axis().time(card.box().right()))
                .isEqualTo(Times.parseTime("10:15"));
    }

    @Test
    void anExpiredRecordFadesAndALateOneKeepsItsMark() {
        Function<Integer, Integer> tabOfFirstView =
                step -> Stages.card(at("released/late-records", step), "lane:views/0_0/step1")
                        .boxStyle()
                        .tabFill();
        int colour = Stages.trace("released/late-records").keyColour("tea");

        assertThat(tabOfFirstView.apply(3)).isEqualTo(Palette.LIGHT.ink(colour));
        assertThat(tabOfFirstView.apply(4)).isEqualTo(Palette.LIGHT.tint(colour));
        assertThat(Stages.texts(at("released/late-records", 8))).contains("too old to be stored");
    }

    @ParameterizedTest
    @ValueSource(strings = {"inner-join", "outer-join", "self-join"})
    void aPairThatJoinedNeverHasACross(String topology) {
        Lesson lesson = Topologies.lesson(topology, 1, "", Topologies.records(5, 30));
        Trace trace = Runs.run(lesson, RunMode.SIDE_BY_SIDE);
        Storyboard board = Stages.of(lesson, trace, View.TIME, Stages.WIDE);

        assertThat(IntStream.rangeClosed(1, 30).boxed().flatMap(step -> Stages.links(board.at(step), "miss/").stream()))
                .isNotEmpty()
                .noneMatch(cross -> {
                    List<Integer> pair = Stream.of(cross.key().split("/"))
                            .skip(1)
                            .map(id -> Lineage.inputRecord(trace, Integer.parseInt(id))
                                    .orElseThrow()
                                    .id())
                            .toList();
                    return PairExplainer.saysJoined(new PairExplainer(trace, trace.end()).of(pair.get(0), pair.get(1)));
                });
    }

    @Test
    void aLongEmptyStretchFoldsAndTheAxisStillMapsBothWays() {
        Lesson lesson = Runs.withActions(
                Runs.lesson(JOIN, Topologies.ONE + "\nsteps: []"),
                LongStream.of(10_000, 14_000, Times.DAY, Times.DAY + 3_000)
                        .mapToObj(time -> Sends.of("a", "k", "v", time, null))
                        .toList());
        TimeAxis axis = Stages.of(lesson, View.TIME).at(4).axis();

        assertThat(axis.folds()).hasSize(1);
        assertThat(axis.x(14_000) - axis.x(10_000))
                .isGreaterThan(100)
                .isCloseTo((axis.x(Times.DAY + 4_000) - axis.x(Times.DAY)), Offset.offset(1e-3));
        assertThat(List.of(12_000L, Times.HOUR, Times.DAY + 1_000))
                .allSatisfy(time -> assertThat(axis.time(axis.x(time))).isEqualTo(time));
    }

    @Test
    void aBusyKeyDrawsNoMoreShapesAsItsRunGrows() {
        Lesson lesson = Runs.withActions(
                Runs.lesson(JOIN, Topologies.ONE + "\nsteps: []"),
                IntStream.range(0, 400)
                        .mapToObj(i -> Sends.of(i % 2 == 0 ? "a" : "b", "k", "v" + i, 100L * i, null))
                        .toList());
        Storyboard board = Stages.of(lesson, View.TIME);

        assertThat(board.at(400).shapes().size()).isLessThan(500);
        assertThat(Stages.lines(board.at(400), "lane:b")).contains("k v399");
    }

    @Test
    void theWallClockStaysWhileItIsAheadOfEveryRecord() {
        Storyboard board = Stages.of("suppress", View.TIME);

        assertThat(Stages.texts(board.at(2))).noneMatch(text -> text.startsWith("wall clock"));
        assertThat(List.of(3, 4, 7))
                .allSatisfy(step -> assertThat(Stages.texts(board.at(step))).contains("wall clock 11:03 ›"));
    }
}
