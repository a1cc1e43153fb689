package dev.duality.engine.plan;

import dev.duality.engine.core.KafkaField;
import dev.duality.engine.core.Reflection;
import dev.duality.trace.OperatorTiming;
import dev.duality.trace.OperatorTiming.JoinSide;
import dev.duality.trace.OperatorTiming.Suppression;
import dev.duality.trace.OperatorTiming.WindowKind;
import dev.duality.trace.OperatorTiming.Windowing;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.Plan.Trait;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.streams.kstream.EmitStrategy;
import org.apache.kafka.streams.kstream.SessionWindows;
import org.apache.kafka.streams.kstream.SlidingWindows;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.kstream.Windows;
import org.apache.kafka.streams.kstream.internals.KTableValueGetterSupplier;
import org.apache.kafka.streams.kstream.internals.foreignkeyjoin.SubscriptionReceiveProcessorSupplier;
import org.apache.kafka.streams.kstream.internals.suppress.BufferFullStrategy;
import org.apache.kafka.streams.processor.internals.ProcessorNode;
import org.apache.kafka.streams.processor.internals.SinkNode;
import org.apache.kafka.streams.processor.internals.SourceNode;
import org.apache.kafka.streams.processor.internals.StoreFactory;
import org.jspecify.annotations.Nullable;

/** Reads from Kafka's processors what kind of operator each one is. */
public final class ProcessorInspector {
    /** By the start of the name of the class that encloses the processor; the first match wins. */
    private static final List<Map.Entry<Pattern, Role>> ROLES = List.of(
            role("KTableSource", Role.TABLE),
            role("K(Stream|Table)Filter", Role.FILTER),
            role("KStreamBranch", Role.BRANCH),
            role("K(Stream|Table)((Flat)?Map|TransformValues)", Role.MAP),
            role("K(Stream|Table)\\w*(Aggregate|Reduce)", Role.AGGREGATE),
            role("KTableRepartitionMap", Role.REGROUP),
            role("KStreamJoinWindow", Role.JOIN_WINDOW),
            role("KStreamKStream", Role.WINDOW_JOIN),
            role("KStreamKTableJoin", Role.LOOKUP_JOIN),
            role("KTableKTable(Inner|Left|Right|Outer)|foreignkeyjoin.SubscriptionJoin", Role.TABLE_JOIN),
            role("foreignkeyjoin.ResponseJoin", Role.RESPONSE_JOIN),
            role("suppress", Role.SUPPRESS));

    private static final Pattern REKEYS =
            Pattern.compile("\\.(KStream(Flat)?Map|KTableRepartitionMap|SubscriptionSendProcessorSupplier)\\$");
    private static final Pattern MAKES_TABLE =
            Pattern.compile("\\.KTable(Source|Filter|MapValues|TransformValues|KTableJoinMerger)\\$");
    private static final String DSL = "org.apache.kafka.streams.kstream.internals.";

    private ProcessorInspector() {}

    private static Map.Entry<Pattern, Role> role(String start, Role role) {
        return Map.entry(Pattern.compile(start), role);
    }

    public static Optional<Object> processor(ProcessorNode<?, ?, ?, ?> node) {
        return Reflection.find(node, KafkaField.PROCESSOR)
                .or(() -> Reflection.find(node, KafkaField.FIXED_KEY_PROCESSOR));
    }

    /** The supplier of one of the DSL's processors, which holds its settings. */
    public static Optional<Object> supplier(ProcessorNode<?, ?, ?, ?> node) {
        return processor(node)
                .filter(ProcessorInspector::isKafkas)
                .flatMap(processor -> Reflection.find(processor, KafkaField.SUPPLIER));
    }

    public static boolean isKafkas(Object processor) {
        return processor.getClass().getName().startsWith(DSL);
    }

    static Role role(ProcessorNode<?, ?, ?, ?> node) {
        if (node instanceof SourceNode) return Role.SOURCE;
        if (node instanceof SinkNode) return Role.SINK;
        Object processor = processor(node).orElseThrow();
        if (!isKafkas(processor)) return Role.CUSTOM;
        String name = processor.getClass().getName().substring(DSL.length());
        Role role = ROLES.stream()
                .filter(rule -> rule.getKey().matcher(name).lookingAt())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Role.PLUMBING);
        boolean kafkasOwnPredicate = supplier(node)
                .flatMap(supplier -> Reflection.find(supplier, KafkaField.PREDICATE))
                .filter(ProcessorInspector::isKafkas)
                .isPresent();
        return kafkasOwnPredicate ? Role.NULL_KEY_FILTER : role;
    }

    static @Nullable OperatorTiming timing(ProcessorNode<?, ?, ?, ?> node) {
        Object supplier = supplier(node).orElse(node);
        if (Reflection.find(supplier, KafkaField.JOIN_BEFORE_MS).isPresent()) {
            StoreFactory other = Reflection.get(supplier, KafkaField.OTHER_WINDOW_STORE_FACTORY);
            return new JoinSide(
                    supplier.getClass().getSimpleName().equals("KStreamKStreamJoinLeftSide"),
                    Reflection.get(supplier, KafkaField.JOIN_BEFORE_MS),
                    Reflection.get(supplier, KafkaField.JOIN_AFTER_MS),
                    Reflection.get(supplier, KafkaField.JOIN_GRACE_MS),
                    other.storeName(),
                    Reflection.get(supplier, KafkaField.OUTER),
                    false,
                    !Reflection.<Boolean>get(supplier, KafkaField.ENABLE_SPURIOUS_RESULT_FIX));
        }
        if (Reflection.find(supplier, KafkaField.JOIN_THIS_BEFORE_MS).isPresent()) {
            // An optimized self-join has one side, which is its own other side.
            long before = Reflection.get(supplier, KafkaField.JOIN_THIS_BEFORE_MS);
            long after = Reflection.get(supplier, KafkaField.JOIN_THIS_AFTER_MS);
            return new JoinSide(
                    false,
                    before,
                    after,
                    Reflection.<Long>get(supplier, KafkaField.RETENTION_PERIOD) - before - after,
                    Reflection.<StoreFactory>get(supplier, KafkaField.WINDOW_STORE_FACTORY)
                            .storeName(),
                    false,
                    true,
                    false);
        }
        if (role(node) == Role.SUPPRESS) {
            Object suppress = processor(node).orElseThrow();
            boolean bounded = Stream.of(KafkaField.MAX_RECORDS, KafkaField.MAX_BYTES)
                    .anyMatch(limit -> Reflection.<Long>get(suppress, limit) < Long.MAX_VALUE);
            return new Suppression(
                    Reflection.get(suppress, KafkaField.SAFE_TO_DROP_TOMBSTONES),
                    bounded && Reflection.get(suppress, KafkaField.BUFFER_FULL_STRATEGY) == BufferFullStrategy.EMIT);
        }
        Object windows = Reflection.find(supplier, KafkaField.WINDOWS).orElse(node);
        if (windows instanceof TimeWindows time) {
            return new Windowing(
                    time.advanceMs == time.sizeMs ? WindowKind.TUMBLING : WindowKind.HOPPING,
                    time.sizeMs,
                    time.advanceMs == time.sizeMs ? 0 : time.advanceMs,
                    time.gracePeriodMs(),
                    emitsOnClose(node));
        }
        if (windows instanceof Windows<?> other) {
            return new Windowing(WindowKind.HOPPING, other.size(), 0, other.gracePeriodMs(), emitsOnClose(node));
        }
        if (windows instanceof SlidingWindows sliding) {
            return new Windowing(
                    WindowKind.SLIDING, sliding.timeDifferenceMs(), 0, sliding.gracePeriodMs(), emitsOnClose(node));
        }
        if (windows instanceof SessionWindows session) {
            return new Windowing(
                    WindowKind.SESSION, session.inactivityGap(), 0, session.gracePeriodMs(), emitsOnClose(node));
        }
        return null;
    }

    static boolean receivesSubscriptions(ProcessorNode<?, ?, ?, ?> node) {
        return supplier(node)
                .filter(SubscriptionReceiveProcessorSupplier.class::isInstance)
                .isPresent();
    }

    static boolean emitsOnClose(ProcessorNode<?, ?, ?, ?> node) {
        return supplier(node)
                .flatMap(supplier -> Reflection.<EmitStrategy>find(supplier, KafkaField.EMIT_STRATEGY))
                .filter(strategy -> strategy.type() == EmitStrategy.StrategyType.ON_WINDOW_CLOSE)
                .isPresent();
    }

    static List<Trait> traits(ProcessorNode<?, ?, ?, ?> node) {
        return Stream.of(Trait.values())
                .filter(trait -> switch (trait) {
                    case KNOWS_OLD_VALUES -> flag(node, KafkaField.SEND_OLD_VALUES);
                    case VERSIONED -> flag(node, KafkaField.USE_VERSIONED_SEMANTICS);
                    case MAY_CHANGE_KEY ->
                        Reflection.find(node, KafkaField.PROCESSOR)
                                .filter(processor -> !isKafkas(processor)
                                        || REKEYS.matcher(processor.getClass().getName())
                                                .find())
                                .isPresent();
                    case FORWARDS_TABLE ->
                        processor(node)
                                .filter(processor -> MAKES_TABLE
                                        .matcher(processor.getClass().getName())
                                        .find())
                                .isPresent();
                    case OWN_EXTRACTOR ->
                        node instanceof SourceNode<?, ?> source && source.timestampExtractor() != null;
                })
                .toList();
    }

    private static boolean flag(ProcessorNode<?, ?, ?, ?> node, KafkaField field) {
        return supplier(node)
                .flatMap(supplier -> Reflection.<Boolean>find(supplier, field))
                .orElse(false);
    }

    static @Nullable String globalStore(ProcessorNode<?, ?, ?, ?> node) {
        if (role(node) != Role.LOOKUP_JOIN || (node.stateStores != null && !node.stateStores.isEmpty())) return null;
        Object getter = Reflection.get(processor(node).orElseThrow(), KafkaField.VALUE_GETTER);
        return Reflection.<KTableValueGetterSupplier<?, ?>>get(getter, KafkaField.SUPPLIER)
                .storeNames()[0];
    }
}
