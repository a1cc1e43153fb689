package dev.duality.engine;

import dev.duality.engine.broker.SimulatedBroker;
import dev.duality.engine.broker.SimulatedPartition;
import dev.duality.engine.core.Blame;
import dev.duality.engine.core.EndlessRunError;
import dev.duality.engine.core.EventRecorder;
import dev.duality.engine.core.KafkaVersion;
import dev.duality.engine.core.TempFolder;
import dev.duality.engine.driver.FailureReporter;
import dev.duality.engine.driver.RunContext;
import dev.duality.engine.launch.CodeSettings;
import dev.duality.engine.plan.InternalTopicCheck;
import dev.duality.engine.plan.PlannedLesson;
import dev.duality.lesson.Action;
import dev.duality.lesson.Action.Compact;
import dev.duality.lesson.Action.Restart;
import dev.duality.lesson.Action.Roll;
import dev.duality.lesson.Action.Scale;
import dev.duality.lesson.Action.Send;
import dev.duality.lesson.Action.Wait;
import dev.duality.lesson.RecordSpec;
import dev.duality.lesson.Setup;
import dev.duality.lesson.TimestampSequence;
import dev.duality.lesson.Topic;
import dev.duality.lesson.edit.LessonConsistency;
import dev.duality.lesson.source.BuildParams;
import dev.duality.support.BadInput;
import dev.duality.support.Limits;
import dev.duality.support.Machine;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.ApplicationReset;
import dev.duality.trace.Fact.Committed;
import dev.duality.trace.Fact.Paused;
import dev.duality.trace.Fact.Resumed;
import dev.duality.trace.Fact.WallClock;
import dev.duality.trace.Fact.Warned;
import dev.duality.trace.Plan;
import dev.duality.trace.Recovery;
import dev.duality.trace.RunMode;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one lesson: applies each step to the simulated broker and the topology, and returns what happened as events. It
 * is used from one thread.
 */
public final class Engine implements AutoCloseable {
    private final RunMode mode;
    private final SimulatedApplication.Surroundings around;
    private final EventRecorder recorder = new EventRecorder();
    private final TimestampSequence timestamps = new TimestampSequence();
    private final TempFolder tempFolder = new TempFolder();

    private final SimulatedBroker broker;
    private final SideBySideReaders readers;

    private final List<Event> startUp;
    /** Those that a crash has left down. */
    private final Set<Integer> crashed = new HashSet<>();

    private final NavigableSet<Integer> instances = new TreeSet<>();
    /** As the lesson has it, without what its code has added. */
    private Setup written;

    private PlannedLesson lesson;
    private Plan plan;
    private FailureReporter failures;
    private TopologyHost host;
    private int steps;

    private boolean paused;
    private boolean failed;
    private boolean stoppedAsEndless;
    private @Nullable String unsendableReason;

    public static String kafkaVersion() {
        return KafkaVersion.version();
    }

    /**
     * Compiles, plans and starts. Throws {@link BadInput} for a fault in the lesson's files.
     *
     * @param crashes whether a step will crash an instance; see {@link CommitPolicy}
     */
    public static Engine start(Setup setup, RunMode mode, boolean crashes) {
        ClassLoader outer = Thread.currentThread().getContextClassLoader();
        try {
            return new Engine(
                    setup,
                    crashes,
                    mode == RunMode.PLAIN_DRIVER
                            ? PlannedLesson.of(PlainDriverHost.withOnePartition(setup), true)
                            : PlannedLesson.of(setup, false),
                    mode);
        } finally {
            Thread.currentThread().setContextClassLoader(outer);
        }
    }

    private Engine(Setup written, boolean crashes, PlannedLesson lesson, RunMode mode) {
        this.written = written;
        this.lesson = lesson;
        this.mode = mode;
        plan = lesson.plan();
        IntStream.rangeClosed(1, lesson.setup().instances()).forEach(instances::add);
        failures = new FailureReporter(lesson.setup());
        broker = new SimulatedBroker(plan, lesson.setup().topics(), lesson.serdes(), recorder, tempFolder);
        broker.readCommitted(lesson.settings().readsCommitted());
        around = new SimulatedApplication.Surroundings(broker, new LocalDisks(tempFolder), new CommitPolicy(crashes));
        readers = new SideBySideReaders(plan, readSideBySide(), broker, recorder, tempFolder);
        RunContext run = new RunContext(recorder, plan, failures, broker, broker::wallClock);
        host = mode == RunMode.PLAIN_DRIVER
                ? new PlainDriverHost(run, tempFolder, lesson::build)
                : new SimulatedApplication(run, lesson, around, KafkaAssignor.Placement.NONE);
        broker.onAppend(this::appended);
        lesson.warnings().forEach(recorder::emit);
        start();
        processUntilIdle();
        startUp = recorder.drain();
    }

    private void appended(String topic, int partition) {
        host.appended(topic, partition);
    }

    private List<String> readSideBySide() {
        return mode == RunMode.TASKS ? List.of() : plan.inputs();
    }

    /** The plan that holds now. */
    public Plan plan() {
        return plan;
    }

    public List<Event> startUp() {
        return startUp;
    }

    /** Where the run keeps its files, if it has any. */
    public Path folder() {
        return tempFolder.path("");
    }

    /** A count that grows for as long as the run is not stuck. May be read from any thread. */
    public long heartbeat() {
        return recorder.heartbeats();
    }

    /** What the running step has done so far. May be read from any thread. */
    public List<Event> eventsOfRunningStep() {
        return recorder.eventsOfRunningStep();
    }

    /** Whether the engine has stopped a run that Kafka would have gone on with for ever. */
    public boolean stoppedAsEndless() {
        return stoppedAsEndless;
    }

    /** The topics that the code has chosen for a record and the plan lacks. If there are any, the run must be made again with them. */
    public Map<String, Topic> newTopics() {
        Map<String, Topic> topics = new LinkedHashMap<>();
        broker.newTopics()
                .forEach((name, sink) -> topics.put(name, lesson.chosenTopic().apply(sink, name)));
        return topics;
    }

    /** How many steps have been applied. */
    public int steps() {
        return steps;
    }

    /** Why the last step's record was not sent, if it did not fit its topic's class or serde. */
    public Optional<String> unsendableReason() {
        return Optional.ofNullable(unsendableReason);
    }

    /** Runs one step. A failure of the topology is an event; after one, records still reach their topics. Whatever is thrown instead leaves the engine unfit for further steps. */
    public List<Event> apply(Action action) {
        ClassLoader outer = Thread.currentThread().getContextClassLoader();
        lesson.program().useAsContextLoader();
        unsendableReason = null;
        steps++;
        try {
            perform(action);
            processUntilIdle();
            return recorder.drain();
        } finally {
            Thread.currentThread().setContextClassLoader(outer);
        }
    }

    private void perform(Action action) {
        recorder.heartbeat();
        Optional<Warned> objection =
                host instanceof PlainDriverHost ? PlainDriverHost.objection(action) : Optional.empty();
        objection.ifPresentOrElse(recorder::emit, workOf(action));
    }

    private Runnable workOf(Action action) {
        return switch (action.kind()) {
            case SEND -> () -> send((Send) action);
            case WAIT -> () -> moveWallClock(Math.min(Limits.TIME, broker.wallClock() + ((Wait) action).millis()));
            case COMMIT -> this::commit;
            case ROLL -> () -> partitions(((Roll) action).topic()).forEach(SimulatedPartition::roll);
            case COMPACT -> () -> partitions(((Compact) action).topic()).forEach(SimulatedPartition::clean);
            case RESTART -> () -> restart((Restart) action);
            case CRASH -> () -> crash((Action.Crash) action);
            case DEPLOY -> () -> deploy((Action.Deploy) action);
            case ADD_PARTITIONS -> () -> addPartitions((Action.AddPartitions) action);
            case SCALE -> () -> scale(((Scale) action).instances());
            case RESET -> this::reset;
            case PAUSE -> () -> setPaused(true);
            case RESUME -> () -> setPaused(false);
            case NARRATE -> () -> {};
        };
    }

    private void send(Send send) {
        long timestamp = timestamps.next(send.record());
        if (timestamp > broker.wallClock()) {
            moveWallClock(timestamp);
            processUntilIdle();
        }
        try {
            RecordSpec record = send.record().withTime(timestamp);
            broker.send(send.with(host instanceof PlainDriverHost ? record.withPartition(0) : record));
        } catch (BadInput bad) {
            unsendableReason = bad.reason();
            recorder.emit(new Warned(
                    "The record was not sent: " + unsendableReason + (unsendableReason.endsWith("?") ? "" : ".")));
        }
    }

    private void moveWallClock(long now) {
        broker.setWallClock(now);
        recorder.emit(new WallClock(now));
        runTopology(() -> host.advanceWallClock(now, !paused));
    }

    private void commit() {
        around.commits().committed(broker.wallClock());
        around.commits().committedByHand(lesson.settings());
        runTopology(() -> {
            recorder.emit(new Committed(Committed.Reason.STEP));
            host.commit();
        });
    }

    // A topology that failed to start has no internal topics for a later step to name.
    private List<SimulatedPartition> partitions(String topic) {
        return plan().topics().containsKey(topic) ? broker.partitionsOf(topic) : List.of();
    }

    /** {@link #perform} keeps the steps that need one from a plain driver. */
    private SimulatedApplication application() {
        return (SimulatedApplication) host;
    }

    /** Starts every instance, unless Kafka refuses the topology or its topics. */
    private void start() {
        if (lesson.refusal() != null) fail(lesson.refusal());
        runTopology(() -> {
            InternalTopicCheck.require(lesson.plan(), plan, lesson.properties());
            host.runOn(instances);
        });
        readers.assign(instances, 0);
    }

    /** Stops every instance: cleanly, unless a failure has stopped them already. */
    private void stop() {
        runTopology(() -> application().shutDownAll(true));
        if (failed) application().killAll();
        failed = false;
    }

    private void restart(Restart restart) {
        int instance = restart.instance();
        if (!instances.contains(instance) && !crashed.remove(instance)) {
            recorder.emit(
                    new Warned("There is no instance " + instance + " to restart: " + instances.size() + " run now."));
            return;
        }
        if (instances.add(instance) || failed) {
            if (failed) stop();
            if (!restart.diskKept()) around.disks().lose(instance);
            start();
            return;
        }
        runTopology(() -> {
            application().shutDown(instance, restart.diskKept());
            application().bringBack(instance);
        });
        readers.assign(instances, instance);
    }

    private void crash(Action.Crash crash) {
        int instance = crash.instance();
        if (failed || !instances.contains(instance)) {
            recorder.emit(new Warned("Instance " + instance + " is not running, so it cannot crash."));
            return;
        }
        recorder.emit(new Recovery.Crashed(instance));
        if (!crash.returns()) {
            instances.remove(instance);
            crashed.add(instance);
        }
        runTopology(() -> {
            application().kill(instance, crash.diskKept());
            if (crash.returns()) {
                application().bringBack(instance);
            } else {
                host.runOn(instances);
            }
        });
        readers.assign(instances, instance);
    }

    private void scale(int count) {
        instances.clear();
        crashed.clear();
        IntStream.rangeClosed(1, count).forEach(instances::add);
        runTopology(() -> host.runOn(instances));
        readers.assign(instances, 0);
    }

    private void deploy(Action.Deploy deploy) {
        stop();
        Setup next = deploy.applyTo(written);
        Map<String, String> params =
                new LinkedHashMap<>(BuildParams.afterEdit(written.code(), next.code(), written.params()));
        params.putAll(deploy.params());
        Map<String, String> changes = new LinkedHashMap<>(deploy.params());
        changes.putAll(deploy.config());
        planAgain(LessonConsistency.replaceSections(next, params, next.config(), next.topics()));
        replan(Action.Kind.DEPLOY, CodeSettings.withoutSecrets(changes));
        lesson.warnings().forEach(recorder::emit);
        start();
    }

    private void addPartitions(Action.AddPartitions grow) {
        Topic topic = lesson.setup().topics().get(grow.topic());
        if (topic == null || grow.to() <= topic.partitions()) {
            recorder.emit(
                    new Warned("`" + grow.topic() + "` cannot grow to " + Wording.count(grow.to(), "partition") + "."));
            return;
        }
        boolean wasFailed = failed;
        stop();
        planAgain(written.withTopics(Map.of(topic.name(), topic.withPartitions(grow.to()))));
        replan(Action.Kind.ADD_PARTITIONS, Map.of());
        failed = wasFailed;
        if (!failed) start();
    }

    /** Throws {@link BadInput} for a fault in the new files. */
    private void planAgain(Setup setup) {
        PlannedLesson next = PlannedLesson.of(setup, false);
        lesson.close();
        written = setup;
        lesson = next;
        failures = new FailureReporter(lesson.setup());
    }

    private void replan(Action.Kind by, Map<String, String> changes) {
        plan = lesson.plan().replacing(plan, recorder.nextId(), by != Action.Kind.RESET);
        recorder.emit(new Recovery.Replanned(plan, by, changes));
        broker.readCommitted(lesson.settings().readsCommitted());
        broker.serve(plan, lesson.setup().topics(), lesson.serdes());
        readers.follow(plan, readSideBySide());
        host = new SimulatedApplication(
                new RunContext(recorder, plan, failures, broker, broker::wallClock),
                lesson,
                around,
                application().placement());
    }

    private void reset() {
        runTopology(() -> application().shutDownAll(false));
        stop();
        IntStream.rangeClosed(1, Limits.INSTANCES).forEach(around.disks()::lose);
        broker.reset();
        if (plan.topics().equals(lesson.plan().topics())) {
            broker.serve(plan, lesson.setup().topics(), lesson.serdes());
        } else {
            replan(Action.Kind.RESET, Map.of());
        }
        readers.reset();
        recorder.emit(new ApplicationReset());
        start();
    }

    private void setPaused(boolean pause) {
        paused = pause;
        recorder.emit(pause ? new Paused() : new Resumed());
        if (!pause) moveWallClock(broker.wallClock());
    }

    private void processUntilIdle() {
        if (paused) return;
        readers.catchUp();
        runTopology(() -> host.processUntilIdle());
        // The application may have written to a topic that is also read side by side.
        readers.catchUp();
    }

    private void runTopology(Runnable work) {
        if (failed) return;
        try {
            work.run();
        } catch (OutOfMemoryError fatal) {
            // The lesson's classes may hold on to the memory, so only a new JVM is fit for further runs.
            throw fatal;
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
        }
    }

    private void fail(Throwable thrown) {
        Machine.requireRoomIn(Path.of(System.getProperty("java.io.tmpdir")));
        Blame.throwIfOurs(thrown);
        failed = true;
        stoppedAsEndless = thrown instanceof EndlessRunError;
        failures.report(thrown, recorder);
        broker.abortAll();
    }

    @Override
    public void close() {
        recorder.unrecorded(host::abandon);
        readers.close();
        broker.close();
        tempFolder.close();
        lesson.close();
    }
}
