package dev.duality.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.duality.engine.cluster.Topologies;
import dev.duality.lesson.Action;
import dev.duality.lesson.Action.Pause;
import dev.duality.lesson.Action.Resume;
import dev.duality.testing.Runs;
import dev.duality.testing.Sends;
import dev.duality.trace.Fact.Cached;
import dev.duality.trace.Fact.Committed;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CacheAndBacklogTest {
    private static final String TABLE = "builder.table(\"a\", Materialized.as(\"s\")).toStream().to(\"out\");";
    private static final String MERGE = "builder.stream(\"a\").merge(builder.stream(\"b\")).to(\"out\");";

    private static Trace run(String code, String config, String... steps) {
        return Script.run(code, "config: {" + config + "}\ntopics: {a: {}, b: {}, out: {}}", steps);
    }

    @Test
    void mergesUpdatesUntilACommit() {
        Trace trace = run(TABLE, Topologies.CACHE, "a x=1", "a y=1", "a x=2", "commit: all");
        assertThat(Script.facts(trace, 3, Cached.class))
                .extracting(Cached::old, Cached::writes)
                .containsExactly(tuple("1", 2));
        assertThat(trace.state(3).rows("s").all()).isEmpty();
        assertThat(Runs.appended(trace, 4, "out")).containsExactly("y=1", "x=2");
        assertThat(Runs.records(trace, "duality-s-changelog")).containsExactly("y=1", "x=2");
        assertThat(Script.facts(trace, 4, Flushed.class)).noneMatch(Flushed::evicted);
        assertThat(trace.end().dirty("s").all()).isEmpty();
    }

    @Test
    void aRowThatComesAndGoesWithinTheCacheLeavesNoTrace() {
        Trace trace = run(TABLE, Topologies.CACHE, "a x=1", "a x=null", "commit: all");
        assertThat(Runs.records(trace, "out")).isEmpty();
        assertThat(trace.end().dirty("s").all()).isEmpty();
    }

    @Test
    void evictsWhenFull() {
        Trace trace = run(TABLE, "statestore.cache.max.bytes: 1", "a x=1", "a x=2");
        assertThat(Runs.records(trace, "out")).containsExactly("x=1", "x=2");
        assertThat(Causes.all(trace, Flushed.class)).hasSize(2).allMatch(Flushed::evicted);
    }

    @Test
    void aFlushedEntryStaysCleanUntilItIsWrittenOrEvicted() {
        // An entry weighs about 60 bytes, so two fit.
        Trace trace = run(TABLE, "statestore.cache.max.bytes: 140", "a x=1", "a y=1", "commit: all", "a y=2", "a z=1");
        IntFunction<Stream<String>> clean =
                step -> trace.state(step).clean("s").stream().map(copy -> Runs.text(copy.record()));

        assertThat(clean.apply(3)).containsExactly("x=1", "y=1");
        assertThat(clean.apply(4)).containsExactly("x=1");
        assertThat(clean.apply(5)).isEmpty();
        assertThat(Runs.appended(trace, 5, "out"))
                .as("evicting a clean entry flushes nothing")
                .isEmpty();
    }

    @Test
    void aRestartLeavesNoCleanEntries() {
        assertThat(run(TABLE, Topologies.CACHE, "a x=1", "commit: all", "restart: {instance: 1}")
                        .end()
                        .clean("s"))
                .isEmpty();
    }

    @Test
    void commitsOnceTheIntervalHasPassed() {
        Trace trace = run(TABLE, Topologies.CACHE, "a x=1@0s", "wait: 29s", "wait: 1s", "a x=2@31s", "a x=3@60s");
        assertThat(Runs.appended(trace, 2, "out")).isEmpty();
        assertThat(Runs.appended(trace, 3, "out")).containsExactly("x=1");
        assertThat(Runs.appended(trace, 5, "out")).containsExactly("x=2");
        assertThat(Causes.all(trace, Committed.class))
                .containsExactly(new Committed(Committed.Reason.INTERVAL), new Committed(Committed.Reason.INTERVAL));
    }

    @Test
    void aCleanShutdownFlushes() {
        assertThat(Runs.records(run(TABLE, Topologies.CACHE, "a x=1", "restart: {instance: 1}"), "out"))
                .containsExactly("x=1");
    }

    @Test
    void onResumeKafkaTakesTheOldestHeadOfItsPartitions() {
        Trace trace = run(MERGE, "", "pause: all", "a k=5@5s", "a k=1@1s", "b k=3@3s", "b k=7@7s", "resume: all");
        assertThat(trace.state(5).log("a", 0).lag()).isEqualTo(2);
        assertThat(Runs.appended(trace, 6, "out")).containsExactly("k=3", "k=5", "k=1", "k=7");
        assertThat(trace.end().log("a", 0).lag()).isZero();
    }

    @Test
    void takesABacklogLargerThanKafkasBuffer() {
        List<Action> actions = new ArrayList<>(List.of(new Pause()));
        IntStream.range(0, 2500)
                .forEach(i -> actions.add(Sends.of(i % 2 == 0 ? "a" : "b", "k", "" + i, (long) i, null)));
        actions.add(new Resume());
        Trace trace = Runs.run(Runs.withActions(Script.lesson(MERGE, "topics: {a: {}, b: {}, out: {}}"), actions));
        assertThat(Runs.records(trace, "out"))
                .isEqualTo(IntStream.range(0, 2500).mapToObj(i -> "k=" + i).toList());
    }

    @Test
    void anIdleTaskWaitsOnTheWallClockForItsOtherInput() {
        Trace trace = run(MERGE, "max.task.idle.ms: 5000", "a k=1@0s", "wait: 4s", "wait: 1s");
        assertThat(trace.state(2).log("out", 0).size()).isZero();
        assertThat(Runs.appended(trace, 3, "out")).containsExactly("k=1");
    }
}
