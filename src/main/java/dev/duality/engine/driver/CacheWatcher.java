package dev.duality.engine.driver;

import static java.util.Objects.requireNonNull;

import dev.duality.engine.core.KafkaField;
import dev.duality.engine.core.Reflection;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.CacheSize;
import dev.duality.trace.Fact.Cached;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.StoreKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.state.internals.ThreadCache;
import org.jspecify.annotations.Nullable;

/** Watches writes stop in a store's record cache, and leave it. It never reads through the cache, which would change it. */
final class CacheWatcher {
    private record Dirty(NodeInfo writer, int event, Cached entry) {}

    private final StoreWriteWatcher rows;
    private final Map<RowAddress, Dirty> dirty = new LinkedHashMap<>();
    /**
     * For each flush under way, innermost first, what ends the {@link NodeInvocation} of the entry that is being
     * flushed.
     */
    private final Deque<Runnable> flushes = new ArrayDeque<>();

    private final ThreadCache cache;
    /** Kafka's own map of this store's entries. Asking it for a key, unlike asking the cache, changes no order of eviction. */
    private final Map<Bytes, ?> entries;
    /** By key, the latest flushes whose clean copies the cache still had when last looked at. */
    private final Map<Bytes, Integer> clean = new LinkedHashMap<>();

    private long reportedBytes;
    private long flushed;
    private boolean evicting;

    CacheWatcher(StoreWriteWatcher rows, InternalProcessorContext<?, ?> context) {
        this.rows = rows;
        cache = context.cache();
        Object layer = rows.layers.stack().get(1);
        String name = Reflection.<String>find(layer, KafkaField.CACHE_NAME).orElseThrow();
        Object named = requireNonNull(Reflection.<Map<String, Object>>get(context.cache(), KafkaField.CACHES)
                .get(name));
        entries = Reflection.get(named, KafkaField.CACHE);
        ThreadCache.DirtyEntryFlushListener real = Reflection.get(named, KafkaField.LISTENER);
        context.cache().addDirtyEntryFlushListener(name, Reflection.intercept(real, (method, arguments, apply) -> {
            return flush(apply);
        }));
    }

    Reflection.Interceptor over(Reflection.Interceptor reads) {
        return (method, arguments, real) -> {
            List<StoreWriteWatcher.Put> puts = rows.puts(method, arguments);
            if (!method.equals("putIfAbsent")) {
                // Reported first, because a full cache flushes the entry before the call returns.
                puts.forEach(this::cached);
                Object result = reads.call(method, arguments, real);
                reportSize();
                return result;
            }
            long before = flushed;
            Object present = real.get();
            if (present == null && flushed == before) puts.forEach(this::cached);
            return present;
        };
    }

    private void reportSize() {
        long bytes = Reflection.<AtomicLong>get(cache, KafkaField.SIZE_IN_BYTES).get();
        if (bytes == reportedBytes && entries.keySet().containsAll(clean.keySet())) return;
        if (rows.run.tracer().current() == null) return;
        List<Integer> evicted = new ArrayList<>();
        clean.entrySet().removeIf(entry -> !entries.containsKey(entry.getKey()) && evicted.add(entry.getValue()));

        reportedBytes = bytes;
        rows.run
                .tracer()
                .recorder
                .emit(new CacheSize(
                        rows.task,
                        bytes,
                        Reflection.get(cache, KafkaField.MAX_CACHE_SIZE_BYTES),
                        rows.store.name(),
                        evicted));
    }

    private void cached(StoreWriteWatcher.Put put) {
        TaskTracer tracer = rows.run.tracer();
        NodeInvocation invocation = tracer.current();
        if (invocation == null) return;
        clean.remove(put.address().key());
        Dirty earlier = dirty.get(put.address());
        StoreWriteWatcher.KnownRow held = rows.knownRow(put.address(), 0);
        String old = earlier != null
                ? earlier.entry().record().value()
                : held == null ? null : held.row().value();
        Cached entry = new Cached(
                rows.store.name(),
                rows.task,
                earlier == null ? tracer.recorder.nextId() : earlier.entry().slot(),
                rows.decode(put, tracer),
                old,
                earlier == null ? 1 : earlier.entry().writes() + 1);
        int event = tracer.recorder.emit(invocation.entry, invocation.dependencies(invocation.entry), entry);
        dirty.put(put.address(), new Dirty(invocation.node, event, entry));
        invocation.wrote(event, put.value() != null, rows.store.kind());
    }

    private @Nullable Object flush(Supplier<@Nullable Object> real) {
        List<Map.Entry<RowAddress, Dirty>> before =
                dirty.entrySet().stream().map(Map.Entry::copyOf).toList();
        flushes.push(() -> {});
        boolean outer = evicting;
        evicting = askedByEviction();
        Object result;
        try {
            result = real.get();
        } finally {
            flushes.pop().run();
        }
        // Kafka flushes all of a store's dirty entries at once, and passes over a delete of a row that the store never
        // had.
        for (Map.Entry<RowAddress, Dirty> entry : before) {
            if (dirty.remove(entry.getKey(), entry.getValue())) {
                report(entry.getKey(), entry.getValue(), rows.run.tracer());
            }
        }
        evicting = outer;
        return result;
    }

    /** Kafka tells a listener nothing of why it flushes, but the cache's method that asked for it does. */
    private static boolean askedByEviction() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> !frame.getClassName().endsWith(".NamedCache"))
                        .takeWhile(frame -> frame.getClassName().endsWith(".NamedCache"))
                        .anyMatch(frame -> frame.getMethodName().equals("evict")));
    }

    /**
     * Called as a flushed entry reaches the store. Gives the invocation to which the write, and the forward after it,
     * belong.
     */
    @Nullable
    NodeInvocation flushing(RowAddress address, TaskTracer tracer) {
        flushed++;
        Dirty entry = dirty.remove(address);
        if (entry == null || flushes.isEmpty()) return tracer.current();
        flushes.pop().run();
        NodeInvocation invocation = new NodeInvocation(entry.writer(), report(address, entry, tracer), null);
        flushes.push(tracer.pushFlush(invocation));
        return invocation;
    }

    private int report(RowAddress address, Dirty dirty, TaskTracer tracer) {
        Cached entry = dirty.entry();
        if (!evicting) tracer.recorder.heartbeat();
        int event = tracer.recorder.emit(
                dirty.event(),
                new Flushed(entry.store(), entry.task(), entry.slot(), entry.record(), entry.writes(), evicting));
        if (rows.store.kind() == StoreKind.KEY_VALUE && entry.record().value() != null) {
            clean.put(address.key(), event);
            if (clean.size() > Flushed.FOLLOWED) {
                clean.remove(clean.keySet().iterator().next());
            }
        }
        return event;
    }

    int eventAt(RowAddress address) {
        Dirty entry = dirty.get(address);
        return entry == null ? Event.NONE : entry.event();
    }
}
