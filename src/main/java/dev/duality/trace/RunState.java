package dev.duality.trace;

import dev.duality.support.GrowingList;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.CacheSize;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Fact.Restoring;
import dev.duality.trace.Fact.UnmatchedScan;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.TaskInfo;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedSet;
import org.pcollections.PVector;
import org.pcollections.TreePSet;
import org.pcollections.TreePVector;

/**
 * What all topics, stores, clocks and instances hold after some number of events. It is immutable to its readers, and
 * {@link #after} shares the parts that the new events leave alone.
 */
public final class RunState {
    record Partition(String topic, int number) {}

    /** {@code node} is empty for the task's own stream time. */
    record Clock(TaskRef task, String node) {}

    /** One task's part of a store. Kafka keeps a separate copy of a store in each task. */
    record Share(String store, TaskRef task) {}

    /** One task's copy of a node. */
    record TaskNode(TaskRef task, String node) {}

    // Only StateFold writes these, and only to a state that nobody else has seen yet.
    Plan plan;
    PMap<Integer, List<String>> leftOnDisk = HashTreePMap.empty();
    PMap<Partition, PartitionLog> logs = HashTreePMap.empty();
    PMap<String, GrowingList<Event>> arrivals = HashTreePMap.empty();
    PMap<String, GrowingList<Event>> streams = HashTreePMap.empty();
    PMap<String, GrowingList<Event>> changes = HashTreePMap.empty();
    PMap<String, StoreRows> rows = HashTreePMap.empty();
    PMap<String, StoreRows> dirty = HashTreePMap.empty();
    PMap<String, List<Event>> clean = HashTreePMap.empty();
    PMap<String, StoreRows> versions = HashTreePMap.empty();
    PMap<Share, Restoring> restores = HashTreePMap.empty();
    PMap<Share, Long> newestInStore = HashTreePMap.empty();
    PMap<Clock, Long> clocks = HashTreePMap.empty();
    PMap<Share, UnmatchedScan> scans = HashTreePMap.empty();
    PMap<TaskRef, List<Schedule>> schedules = HashTreePMap.empty();
    PMap<TaskRef, Integer> owners = HashTreePMap.empty();
    PMap<TaskNode, GrowingList<Event>> drops = HashTreePMap.empty();
    PMap<String, GrowingList<Event>> refusals = HashTreePMap.empty();
    PMap<TaskNode, PVector<UnstoredRow>> unstoredRows = HashTreePMap.empty();
    PMap<TaskRef, CacheSize> cacheSizes = HashTreePMap.empty();
    PSortedSet<Integer> instances = TreePSet.empty();
    long wallClock;
    boolean paused;

    @Nullable
    Failed failure;

    private int events;

    RunState(Plan plan) {
        this.plan = plan;
    }

    RunState after(List<Event> happened) {
        RunState next = new RunState(plan);
        next.logs = logs;
        next.leftOnDisk = leftOnDisk;
        next.arrivals = arrivals;
        next.streams = streams;
        next.changes = changes;
        next.rows = rows;
        next.dirty = dirty;
        next.clean = clean;
        next.versions = versions;
        next.restores = restores;
        next.newestInStore = newestInStore;
        next.clocks = clocks;
        next.scans = scans;
        next.schedules = schedules;
        next.owners = owners;
        next.drops = drops;
        next.refusals = refusals;
        next.unstoredRows = unstoredRows;
        next.cacheSizes = cacheSizes;
        next.instances = instances;
        next.wallClock = wallClock;
        next.paused = paused;
        next.failure = failure;
        next.events =
                happened.isEmpty() ? events : happened.get(happened.size() - 1).id() + 1;
        StateFold fold = new StateFold(next);
        happened.forEach(fold::apply);
        return next;
    }

    public PartitionLog log(String topic, int partition) {
        return logs.getOrDefault(new Partition(topic, partition), PartitionLog.EMPTY);
    }

    public List<PartitionLog> logs(String topic) {
        return IntStream.range(0, plan.topic(topic).partitions())
                .mapToObj(partition -> log(topic, partition))
                .toList();
    }

    public boolean isAborted(Appended record) {
        return record.transactional() && log(record.topic(), record.partition()).isAborted(record.offset());
    }

    /** The stores of earlier deployments that still have a folder on an instance's disk. */
    public List<String> leftOnDisk(int instance) {
        return leftOnDisk.getOrDefault(instance, List.of());
    }

    public List<TaskRef.Standby> standbys() {
        return owners.keySet().stream()
                .filter(TaskRef.Standby.class::isInstance)
                .map(TaskRef.Standby.class::cast)
                .sorted()
                .toList();
    }

    /** The records that a topic still has, partition by partition. */
    public List<Appended> present(String topic) {
        return logs(topic).stream().flatMap(PartitionLog::present).toList();
    }

    /** Every record ever appended to a topic, in order of arrival across its partitions. */
    public List<Event> arrivals(String topic) {
        return arrivals.getOrDefault(topic, log(topic, 0).records());
    }

    /** What the topic's side-by-side KStream has seen. */
    public List<Event> stream(String topic) {
        return streams.getOrDefault(topic, GrowingList.empty());
    }

    /** What the topic's side-by-side KTable has emitted. */
    public List<Event> changes(String topic) {
        return changes.getOrDefault(topic, GrowingList.empty());
    }

    /** A store's rows below its cache. */
    public StoreRows rows(String store) {
        return rows.getOrDefault(store, StoreRows.EMPTY);
    }

    /** The same, but of a global store only one copy, since every instance has the same. */
    public List<Event> distinctRows(String store) {
        StoreInfo info = plan.stores().get(store);
        return info != null && info.global()
                ? rows(store).of(new TaskRef.Global(1))
                : rows(store).all();
    }

    public StoreRows dirty(String store) {
        return dirty.getOrDefault(store, StoreRows.EMPTY);
    }

    /** The latest flushes whose clean copies a store's cache still has. What it has only read is not among them. */
    public List<Event> clean(String store) {
        return clean.getOrDefault(store, List.of());
    }

    /** A cache's dirty entries, with those clean ones. */
    public StoreRows cached(String store) {
        StoreRows all = dirty(store);
        for (Event copy : clean(store)) all = all.put(copy);
        return all;
    }

    /** A key's row as a reader of the store sees it, which is through its cache. For a store with no windows. */
    public Optional<Event> currentRow(String store, TaskRef task, @Nullable String key) {
        return Stream.of(dirty(store), rows(store))
                .flatMap(some -> some.of(task, key).stream())
                .findFirst()
                .filter(row -> row.record().value() != null);
    }

    /** Empty until a task's cache has been used. */
    public Optional<CacheSize> cacheSize(TaskRef task) {
        return Optional.ofNullable(cacheSizes.get(task));
    }

    /** What a node has dropped since the last reset, in order. */
    public List<Event> drops(TaskRef task, String node) {
        return drops.getOrDefault(new TaskNode(task, node), GrowingList.empty());
    }

    /** What the broker would not take into a topic, in order. */
    public List<Event> refusals(String topic) {
        return refusals.getOrDefault(topic, GrowingList.empty());
    }

    /** The table that a node with no store stands for, sorted by key. */
    public List<UnstoredRow> unstoredRows(TaskRef task, String node) {
        return unstoredRows.getOrDefault(new TaskNode(task, node), TreePVector.empty());
    }

    public StoreRows versions(String store) {
        return versions.getOrDefault(store, StoreRows.EMPTY);
    }

    /** What a task's share of a store read when it last started. */
    public Optional<Restoring> restore(String store, TaskRef task) {
        return Optional.ofNullable(restores.get(new Share(store, task)));
    }

    /** The running tasks that hold a share of a store; for a global store, each instance's global thread. */
    public List<TaskRef> tasksHolding(StoreInfo store) {
        Stream<TaskRef> all = store.global()
                ? instances.stream().map(TaskRef.Global::new)
                : plan.tasks().stream()
                        .filter(task -> task.subtopology() == store.subtopology())
                        .map(TaskInfo::id);
        return all.filter(owners::containsKey).toList();
    }

    /** The instance that runs a task, or 0. */
    public int owner(TaskRef task) {
        return owners.getOrDefault(task, 0);
    }

    /** The instance that would hold a partition of a global topic, were it read as a KTable. */
    public int owner(String topic, int partition) {
        return owner(new TaskRef.Reader(topic, partition));
    }

    /** A task's stream time, or -1 before its first record. */
    public long streamTime(TaskRef task) {
        return streamTime(task, "");
    }

    /** The time as one operator has seen it, or -1. */
    public long streamTime(TaskRef task, String node) {
        return clocks.getOrDefault(new Clock(task, node), -1L);
    }

    /** The newest timestamp that a join's or versioned store has taken, by which it lets older ones go; or -1. */
    public long newestTimestamp(String store, TaskRef task) {
        return newestInStore.getOrDefault(new Share(store, task), -1L);
    }

    /** Empty until the join has had a record since its task started. */
    public Optional<UnmatchedScan> unmatchedScan(String store, TaskRef task) {
        return Optional.ofNullable(scans.get(new Share(store, task)));
    }

    /** A task's punctuators, the earliest due first. */
    public List<Schedule> schedules(TaskRef task) {
        return schedules.getOrDefault(task, List.of());
    }

    public List<Integer> instances() {
        return List.copyOf(instances);
    }

    public long wallClock() {
        return wallClock;
    }

    public boolean paused() {
        return paused;
    }

    public Optional<Failed> failure() {
        return Optional.ofNullable(failure);
    }

    /** Whether an event has happened by this moment. */
    public boolean includes(int event) {
        return event >= 0 && event < events;
    }
}
