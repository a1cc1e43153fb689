package dev.duality.course;

import static dev.duality.check.Attempts.adding;
import static dev.duality.check.Attempts.send;
import static dev.duality.check.Attempts.setting;
import static dev.duality.check.Attempts.swapping;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.check.TryCheck;
import dev.duality.lesson.Action;
import dev.duality.lesson.Action.Commit;
import dev.duality.lesson.Action.Compact;
import dev.duality.lesson.Action.Reset;
import dev.duality.lesson.Action.Roll;
import dev.duality.lesson.Action.Scale;
import dev.duality.lesson.Action.Send;
import dev.duality.lesson.Action.Wait;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.RecordSpec;
import dev.duality.lesson.format.Course;
import dev.duality.scene.Stages;
import dev.duality.support.Times;
import dev.duality.testing.Runs;
import dev.duality.trace.compare.ComparisonVariant;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each lesson's Try can be done in the way that its words say, and is not done by the script alone. */
class TryGoalsTest {
    private static final String MEMORY_LOG = "duality-in-memory-changelog";

    private static final Map<String, UnaryOperator<Lesson>> SOLUTIONS = Map.ofEntries(
            entry("stream-and-table", then(send("purchases", "bob", "figs"))),
            entry(
                    "tombstones",
                    it -> adding(
                            setting(it, "guarded", "true"),
                            send("cities", "alice", null),
                            send("cities", "bob", null))),
            entry("there-and-back", then(send("clicks", "chen", "/checkout"), send("clicks", "chen", "/checkout"))),
            entry("derived-tables", with("named", "false")),
            entry(
                    "changelog-rules",
                    then(
                            send("balances", "alice", "70"),
                            send("balances", "bob", "75"),
                            send("balances", "chen", null),
                            send("balances", "pay-17", null))),
            entry("quiz-streams-and-tables", then(send("degrees", "cellar", "26"), send("degrees", "cellar", "25"))),
            entry("partitions-and-tasks", then(new Scale(4))),
            entry("rekeying", then(send("purchases", "bob", "rice"))),
            entry("repartitioning", then(send("homes", "dana", "Oslo"))),
            entry("serdes", it -> adding(setting(it, "produced", "true"), send("sales", "jam", "10"))),
            entry("stream-table-join", it -> swapping(it, 5, 6)),
            entry("co-partitioning", with("repair", "true")),
            entry("global-table", then(send("countries", "PE", "Peru"), send("orders", "o9", "tea,PE"))),
            entry("table-table-join", with("join", "LEFT")),
            entry("foreign-key-join", then(send("teams", "legal", "floor 9"))),
            entry("quiz-partitions-and-joins", then(send("loans", "chen", "Dune"))),
            entry("compaction", then(new Roll("prices"), new Compact("prices"))),
            entry(
                    "tombstone-retention",
                    then(
                            send("carts", "cart-3", null),
                            new Roll("carts"),
                            new Compact("carts"),
                            new Wait(2 * Times.HOUR),
                            new Compact("carts"))),
            entry("compacted-as-stream", then(new Roll("homes"), new Compact("homes"), new Reset())),
            entry("restore", then(new Roll(MEMORY_LOG), new Compact(MEMORY_LOG))),
            entry("record-cache", then(send("clicks", "alice", "/a"), send("clicks", "alice", "/b"), new Commit())),
            entry("version-list", it -> it.withSetup(ComparisonVariant.withCache(it.setup(), false))),
            entry("version-list-avro", with("markDeletes", "false")),
            entry(
                    "store-names",
                    then(new Action.Deploy(Map.of("named", "true"), Map.of(), null), send("clicks", "alice", "/a"))),
            entry("crash", then(send("votes", "jam", "dana"), new Action.Crash(1, true, true))),
            entry("exactly-once", then(send("votes", "jam", "dana"), new Action.Crash(1, true, true))),
            entry(
                    "poison-pill",
                    then(new Action.Send("euros", RecordSpec.of("dana", null).withValueBytes("3432")))),
            entry("standbys", then(send("votes", "jam", "dana"))),
            entry("more-partitions", then(send("votes", "cake", "dana"))),
            entry("quiz-failures", then(send("scans", "box-2", "Lima"), new Action.Crash(1, true, true))),
            entry("quiz-log-and-state", then(new Reset(), new Commit())),
            entry("windows", with("gap", "3m")),
            entry("suppress", with("grace", "2m")),
            entry("timestamps", then(send("sales", "london", "1772618400000"))),
            entry("punctuation", then(at("10:10", "clicks", "ann", "now"))),
            entry("join-windows", with("window", "12m")),
            entry("late-records", with("grace", "3m")),
            entry("left-and-outer", then(at("10:25", "orders", "o2", "figs"))),
            entry("versioned-tables", with("history", "30m")),
            entry("quiz-time", then(at("10:20", "failed-logins", "bob", "laptop"))),
            entry(
                    "choosing",
                    it -> setting(setting(setting(it, "clicks", "KSTREAM"), "balances", "KTABLE"), "rates", "GLOBAL")),
            entry("sandbox", then(send("records", "k", "1"), send("records", "k", "2"), send("records", "k", null))));

    private static UnaryOperator<Lesson> then(Action... actions) {
        return it -> adding(it, actions);
    }

    private static UnaryOperator<Lesson> with(String param, String value) {
        return it -> setting(it, param, value);
    }

    private static Send at(String time, String topic, String key, String value) {
        return send(topic, key, value)
                .withTime(Duration.between(LocalTime.MIDNIGHT, LocalTime.parse(time))
                        .toMillis());
    }

    private static boolean met(String name, UnaryOperator<Lesson> change) {
        Lesson lesson = Course.read(name);
        return TryCheck.met(lesson.guide().tryThis(), Runs.run(change.apply(lesson)));
    }

    @ParameterizedTest
    @MethodSource("dev.duality.lesson.format.Course#lessonNames")
    void isOpenAfterTheScriptAndDoneByItsSolution(String name) {
        assertThat(TryCheck.met(Course.read(name).guide().tryThis(), Stages.trace(name)))
                .isFalse();
        assertThat(met(name, SOLUTIONS.get(name))).isTrue();
    }

    @Test
    void theLeastValuesThatTheAnswersNameAreTheLeast() {

        assertThat(met("late-records", with("grace", "2m"))).isFalse();
        assertThat(met("left-and-outer", then(at("10:24", "orders", "o2", "figs"))))
                .isFalse();
        assertThat(met("quiz-time", then(at("10:30", "failed-logins", "bob", "laptop"))))
                .isFalse();
        assertThat(met(
                        "tombstone-retention",
                        then(
                                send("carts", "cart-3", null),
                                new Roll("carts"),
                                new Compact("carts"),
                                new Compact("carts"))))
                .isFalse();
    }
}
