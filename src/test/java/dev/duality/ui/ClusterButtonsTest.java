package dev.duality.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.testing.Runs;
import java.io.IOException;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps that a user adds by pressing something on a topic or an instance. */
class ClusterButtonsTest {
    private static final String COUNT =
            "builder.<String, String>stream(\"in\").groupByKey().count(Materialized.as(\"counts\"));";

    @TempDir
    Path home;

    private Window window;

    @AfterEach
    void close() {
        window.close();
    }

    private void open(String code, String fields) throws IOException {
        window = new Window(home, Runs.folder(home.resolve("lesson"), code, fields));
        window.press(KeyCode.END);
    }

    @Test
    void rollAndCompactLeaveGapsThatAResetCountsWithout() throws IOException {
        open(
                COUNT,
                "view: flow\ntopics: {in: {config: {cleanup.policy: compact}}}\nsteps:\n- send: {topic: in, key: a, value: x}\n- send: {topic: in, key: a, value: y}");
        assertThat(window.text("#stage")).contains("stale");
        assertThat(window.clickCard("log:in", "offset 0").text("#story"))
                .contains("It stays because it is in the active segment");

        window.press(KeyCode.ESCAPE)
                .clickStageButton("Close the active segment")
                .clickStageButton("Run retention");
        assertThat(window.lines("log:in")).containsExactly("a ~~x~~", "a y");
        assertThat(window.lines("table:in")).containsExactly("a y ~~x~~");

        window.choose("#application", "Reset");
        assertThat(window.lines("store:counts").get(0)).matches("a 1 (before.*:|was) 2");

        window.click("#undo").click("#undo");
        assertThat(window.lines("log:in")).containsExactly("a x", "a y");
    }

    @Test
    void aRestartReadsTheChangelogAndAPauseBuildsLag() throws IOException {
        open(
                COUNT,
                "view: state\ntopics: {in: {}}\nsteps:\n- send: {topic: in, key: a, value: x}\n- send: {topic: in, key: a, value: y}");
        assertThat(window.lines("log:duality-counts-changelog")).containsExactly("a 1", "a 2");

        window.choose("#application", "Restart", "Restart instance 1, disk lost");
        assertThat(window.text("#stage")).contains("2 records read");
        assertThat(window.lines("store:counts")).containsExactly("a 2 + restored");

        window.choose("#application", "Pause").send("a", "z").send("b", "z");
        assertThat(window.text("#stage")).contains("lag 2");
        assertThat(window.lines("store:counts")).containsExactly("a 2");

        window.choose("#application", "Resume");
        assertThat(window.lines("store:counts")).hasSize(2).first().asString().startsWith("a 3");
    }

    @Test
    void theAmberMenuSwitchesToProductionDefaultsWhereTheCacheHoldsWritesUntilACommit() throws IOException {
        open(
                COUNT,
                "view: state\ntopics: {in: {}}\nsteps:\n- send: {topic: in, key: a, value: x}\n- send: {topic: in, key: a, value: y}");

        window.click("#production").press(KeyCode.ESCAPE);
        assertThat(window.lines("store:counts"))
                .as("opening it changes nothing")
                .hasSize(1);

        window.choose("#production", "Switch to production defaults");
        assertThat(window.shows("#production")).isFalse();
        assertThat(window.lines("cache:counts")).containsExactly("a 2 2 writes ~~1~~");
        assertThat(window.lines("store:counts")).isEmpty();

        window.clickStageButton("Commit");
        assertThat(window.lines("cache:counts")).containsExactly("a 2 flushed, clean");
        assertThat(window.lines("log:duality-counts-changelog")).containsExactly("a 2");
    }

    @Test
    void aNewInstanceFillsItsGlobalTableAndAMissSaysWhy() throws IOException {
        open(
                "builder.<String, String>stream(\"orders\").join(builder.<String, String>globalTable(\"names\", Materialized.as(\"all\")), (id, code) -> code, (code, name) -> name).to(\"out\");",
                """
                topics: {orders: {partitions: 2}, names: {partitions: 2}, out: {}}
                steps:
                - send: {topic: orders, key: o1, value: JP}
                - send: {topic: names, key: NO, value: Norway, partition: 0}
                - send: {topic: names, key: JP, value: Japan, partition: 1}""");

        window.clickStageButton("Add an instance");
        assertThat(window.lines("store:all/2")).containsExactly("JP Japan + restored", "NO Norway + restored");
        assertThat(window.lines("comparison:names"))
                .containsExactly("NO Norway only on instance 1", "JP Japan only on instance 2");
        assertThat(window.text("#stage")).contains("4 rows held, 2 read", "2 rows held, 1 read");
        window.clickStageButton("Remove the last");
        assertThat(window.lines("store:all/2")).isEmpty();
        assertThat(window.seek(1).lines("store:all/1")).containsExactly("JP ✗ no row");
        assertThat(window.clickCard("tray:1", "o1").text("#story")).contains("the row arrives 2 steps later");
    }
}
