package dev.duality.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.engine.Script;
import dev.duality.lesson.staging.View;
import dev.duality.scene.draw.Picture;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the stage shows of restarts, deployments and failures. */
class RecoveryPictureTest {
    private static final String TABLE =
            "builder.stream(\"a\").toTable(Materialized.as(Stores.inMemoryKeyValueStore(\"s\")));";

    private static Storyboard board(String code, String panels, String... steps) {
        return Stages.of(
                Script.lesson(
                        code,
                        "topics: {a: {}}\nconfig: {commit.interval.ms: 30000}\nview: state\npanels: [" + panels + "]",
                        steps),
                View.STATE);
    }

    @Test
    void aDeletedRowComesBackWithTheReplayAndGoesAgain() {
        Storyboard board =
                board(TABLE, "{store: s}, {log: duality-s-changelog}", "a x=1", "a x=null", "restart: {instance: 1}");

        assertThat(Stages.frames(board, 3, 80).stream()
                        .map(frame -> Stages.lines(frame, "store:s"))
                        .distinct())
                .containsSubsequence(List.of(), List.of("x 1"));
        assertThat(Stages.lines(board.at(3), "store:s"))
                .singleElement()
                .asString()
                .isEqualTo("~x~ ~1~ deleted again");
    }

    @Test
    void withItsChangelogOffStageARestoredRowDoesNotSeemToComeFromTheInput() {
        Storyboard board = board(TABLE, "{log: a}, {store: s}", "a x=1", "restart: {instance: 1}");

        assertThat(Stages.lines(board.at(2), "store:s"))
                .singleElement()
                .asString()
                .startsWith("x 1");
        assertThat(board.flights(2)).isEmpty();
    }

    @Test
    void aRestartSaysThatItCommitsOnlyWhenItHasSomethingToCommit() {
        Storyboard board =
                board(TABLE, "{store: s}", "commit: all", "a x=1", "restart: {instance: 1}", "restart: {instance: 1}");

        assertThat(notice(board.at(3))).contains("commits, and restarts");
        assertThat(notice(board.at(4))).contains("restarts").doesNotContain("commits");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "commit.interval.ms: 5|commit.interval.ms=5",
                "default.timestamp.extractor: org.apache.kafka.streams.processor.WallclockTimestampExtractor"
                        + "|default.timestamp.extractor=WallclockTimestampExtractor",
                "ssl.truststore.password: hunter2|ssl.truststore.password",
                "db.passwd: hunter2|db.passwd",
                "db.url: \"postgres://ann:hunter2@db\"|db.url",
                "signing.key: hunter2|signing.key"
            })
    void aDeploymentSaysWhatItChangesButNoSecret(String setting, String shown) {
        assertThat(notice(board(TABLE, "{store: s}", "deploy: {config: {" + setting + "}}")
                        .at(1)))
                .isEqualTo("This step: deployed with " + shown);
    }

    @Test
    void aRecordThatStopsTheApplicationIsMarkedOnlyOnceItHasFailed() {
        Storyboard board = board(
                "builder.stream(\"a\", Consumed.with(Serdes.String(), Serdes.Long())).foreach((k, v) -> {});",
                "{log: a}",
                "a x=two");

        assertThat(Stages.texts(board.at(1))).anyMatch(text -> text.contains("✗ stuck"));
        assertThat(Stages.frames(board, 1, 60).stream()
                        .filter(frame -> !Stages.lines(frame, "log:a").isEmpty())
                        .map(frame -> String.join(" ", Stages.texts(frame)).contains("✗ stuck"))
                        .distinct())
                .containsExactly(false, true);
        assertThat(Stages.texts(board.at(1))).contains("✗ the deserializer throws");
    }

    @Test
    void aChangelogThatDidNotGrowWithItsInputHasAnEmptyPlace() {
        Storyboard board = Stages.of("more-partitions", View.DATAFLOW);

        assertThat(Stages.texts(board.at(3))).contains("✗ no changelog");
        assertThat(Stages.texts(board.at(4))).doesNotContain("✗ no changelog");
    }

    private static String notice(Picture picture) {
        return picture.cards()
                .filter(card -> card.group().equals("notice"))
                .map(Stages::text)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aResetEmptiesTheChangelogBeforeItIsWrittenAgain() {
        Storyboard board = Stages.of("more-partitions", View.DATAFLOW);

        assertThat(Stages.lines(board.at(3), "changelog:")).contains("cake 2");
        assertThat(Stages.lines(board.at(3.3), "changelog:")).isEmpty();
        assertThat(Stages.lines(board.at(4), "changelog:")).contains("cake 2");
    }

    @ParameterizedTest
    @CsvSource({"FLOW,✗ tea → 6 cannot be written", "DATAFLOW,✗ cannot be written"})
    void aRecordThatASinkCannotWriteIsMarkedAtItsTopic(View view, String words) {
        Storyboard board = Stages.of("serdes", view);

        assertThat(Stages.links(board.at(4), "failure/")).isEmpty();
        assertThat(Stages.texts(board.at(5))).contains(words);
    }
}
