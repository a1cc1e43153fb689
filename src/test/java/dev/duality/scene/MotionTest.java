package dev.duality.scene;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.lesson.staging.View;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.PressTarget.SelectEvent;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.trace.Fact.Appended;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Only what happened moves, and a record shows nothing before the gate that makes it. */
class MotionTest {
    private static Set<String> origins(Storyboard board, int step, String group) {
        Picture still = board.at(step);
        return board.flights(step).stream()
                .filter(flight -> flight.group().startsWith(group))
                .map(flight -> flight.legs().get(0).route().start())
                .flatMap(start -> still.cards()
                        .filter(card -> card.target() instanceof SelectEvent
                                && card.box().contains(start.x(), start.y())))
                .map(Card::group)
                .collect(toSet());
    }

    @ParameterizedTest
    @EnumSource(names = {"STATE", "DATAFLOW"})
    void aStoreOnAKeptDiskStaysWhileOneInMemoryEmptiesAndRefills(View view) {
        Storyboard board = Stages.of("released/restore", view);
        List<Picture> frames = Stages.frames(board, 4, 60);

        assertThat(frames).allSatisfy(frame -> {
            assertThat(Stages.cards(frame, "store:disk")).hasSize(2).allMatch(row -> row.opacity() == 1);
            assertThat(Stages.cards(frame, "store:unlogged")).hasSize(2);
        });
        assertThat(board.flights(4))
                .hasSize(3)
                .allMatch(flight -> flight.group().startsWith("store:memory"));
        assertThat(frames.stream()
                        .map(frame -> Stages.lines(frame, "store:memory").stream()
                                .map(line -> line.replace(" + restored", ""))
                                .toList())
                        .distinct())
                .containsSubsequence(
                        List.of(), List.of("alice 1"), List.of("alice 1", "bob 1"), List.of("alice 2", "bob 1"));
    }

    @Test
    void aLostDiskEmptiesEveryStoreAndOnlyTheLoggedOnesComeBack() {
        Storyboard board = Stages.of("released/restore", View.STATE);

        assertThat(Stages.frames(board, 6, 60))
                .anyMatch(frame -> Stages.cards(frame, "store:").isEmpty());
        assertThat(origins(board, 6, "store:disk")).containsExactly("log:duality-disk-changelog/0");
        assertThat(Stages.lines(board.at(6), "store:unlogged"))
                .containsExactly("~alice~ ~3~ lost: nothing rebuilt it", "~bob~ ~1~ lost: nothing rebuilt it");
        assertThat(Stages.texts(board.at(6))).contains("disk was lost");
    }

    @Test
    void aNewInstanceFillsItsGlobalTableFromTheTopicAndNotFromAnotherInstance() {
        assertThat(Stages.of("released/global-table", View.DATAFLOW).flights(8))
                .hasSize(4)
                .allSatisfy(flight -> {
                    assertThat(flight.group()).isEqualTo("store:names/3");
                    assertThat(Stages.trace("released/global-table")
                                    .event(flight.source())
                                    .fact())
                            .isInstanceOf(Appended.class);
                });
    }

    @ParameterizedTest
    @EnumSource(names = {"STATE", "FLOW"})
    void aFlushedRowComesFromTheCache(View view) {
        assertThat(origins(Stages.of("released/record-cache", view), 4, "store:counts"))
                .singleElement()
                .asString()
                .startsWith("cache:counts");
    }

    @ParameterizedTest
    @EnumSource(names = {"DATAFLOW", "FLOW", "STATE"})
    void aCountShowsNowhereBeforeItsGateHasMadeIt(View view) {
        Storyboard board = Stages.of("released/there-and-back", view);
        List<Picture> frames = Stages.frames(board, 5, 200);
        Predicate<Picture> counted = frame -> Stages.gates(frame).contains("count 2 + 1 = 3");
        Predicate<Picture> showsThree =
                frame -> Stages.texts(frame).stream().anyMatch(text -> text.startsWith("alice 3"));

        assertThat(frames).anyMatch(showsThree).anyMatch(counted.negate());
        assertThat(frames).filteredOn(counted.negate()).noneMatch(showsThree);
    }

    @Test
    void aJoinsRecordGoesToTheRowAndComesBackWithItBeforeTheResultLeaves() {
        Storyboard board = Stages.of("released/stream-table-join", View.DATAFLOW);

        List<String> flying = new ArrayList<>();
        Stages.frames(board, 4, 120).stream()
                .flatMap(Picture::cards)
                .filter(card -> card.layer() == Layer.FLYING)
                .map(card -> card.key() + " " + Stages.text(card))
                .distinct()
                .forEach(card -> flying.add(card.substring(card.indexOf(' ') + 1)));

        assertThat(flying).containsExactly("alice jam", "alice jam", "alice gold", "alice jam, gold");
    }

    @Test
    void aCountInATitleIsNeverWrongAndAWindowClosesOnlyWhenItsClockGetsThere() {
        assertThat(Stages.frames(Stages.of("released/compaction", View.STATE), 8, 60))
                .allSatisfy(frame -> {
                    long left = Stages.lines(frame, "log:prices").stream()
                            .filter(line -> !line.contains("~"))
                            .count();
                    assertThat(frame.cards()
                                    .filter(card -> card.key().startsWith("log:prices/note/") && card.opacity() > 0.9)
                                    .map(Stages::text))
                            .isSubsetOf(left + " records");
                });
        Storyboard board = Stages.of("released/suppress", View.TIME);
        double arrived =
                Stages.links(board.at(6), "clock/").get(0).route().start().x();
        assertThat(Stages.frames(board, 6, 100))
                .filteredOn(frame -> Stages.texts(frame).stream().anyMatch(text -> text.endsWith("closed")))
                .isNotEmpty()
                .allMatch(frame ->
                        Stages.links(frame, "clock/").get(0).route().start().x() == arrived);
    }

    @Test
    void aClockMovesOnlyOnceItsRecordHasAppeared() {
        Storyboard board = Stages.of("released/left-and-outer", View.TIME);
        Function<Picture, Double> clock = picture ->
                Stages.links(picture, "clock/0_0").get(0).route().start().x();
        Predicate<Picture> moved = frame -> clock.apply(frame) > clock.apply(board.at(7));

        assertThat(Stages.frames(board, 8, 100))
                .filteredOn(moved)
                .isNotEmpty()
                .allSatisfy(
                        frame -> assertThat(Stages.lines(frame, "lane:orders")).contains("o5 bread"));
    }

    @Test
    void aClockPassesThePunctuatorsTimeBeforeTheNextCallIsSet() {
        assertThat(Stages.frames(Stages.of("punctuation", View.DATAFLOW), 3, 100).stream()
                        .map(frame -> frame.cards()
                                .filter(card -> card.key().startsWith("clock/"))
                                .map(Stages::text)
                                .toList())
                        .distinct())
                .containsExactly(
                        List.of("stream time 10:03", "next call 10:05"),
                        List.of("stream time 10:06", "next call 10:05"),
                        List.of("stream time 10:06", "next call 10:10"));
    }
}
