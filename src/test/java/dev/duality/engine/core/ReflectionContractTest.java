package dev.duality.engine.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All that Duality knows of Kafka by name alone, which the compiler therefore cannot check when Kafka's version changes. */
class ReflectionContractTest {
    private static final List<String> PACKAGES = Stream.of(
                    "kafka.streams",
                    "kafka.streams.kstream",
                    "kafka.streams.kstream.internals",
                    "kafka.streams.kstream.internals.foreignkeyjoin",
                    "kafka.streams.kstream.internals.graph",
                    "kafka.streams.kstream.internals.suppress",
                    "kafka.streams.processor.internals",
                    "kafka.streams.state.internals",
                    "kafka.storage.internals.log",
                    "avro.specific")
            .map(name -> "org.apache." + name + ".")
            .toList();

    /** The classes on which each field is looked for. A field that is only probed for would otherwise go missing unnoticed. */
    private static String ownersOf(KafkaField field) {
        return switch (field) {
            case BUFFER ->
                "KTableSuppressProcessorSupplier$KTableSuppressProcessor KTableSuppressProcessorSupplier$1$1 KStreamKTableJoinProcessor";
            case BUFFER_FULL_STRATEGY, MAX_BYTES, MAX_RECORDS, SAFE_TO_DROP_TOMBSTONES ->
                "KTableSuppressProcessorSupplier$KTableSuppressProcessor";
            case CHANGELOG_PARTITIONS, HIGH_WATERMARKS, REPROCESS_FACTORY ->
                "GlobalStateManagerImpl$StateStoreMetadata";
            case ENABLE_SPURIOUS_RESULT_FIX -> "KStreamKStreamJoin";
            case GLOBAL_CONSUMER, STORE_METADATA -> "GlobalStateManagerImpl";
            case IS_CANCELLED, PUNCTUATOR -> "PunctuationSchedule";
            case MIN_TIME, NEXT_TIME_TO_EMIT -> "KStreamImplJoin$TimeTracker";
            case OFFSET -> "ProcessorStateManager$StateStoreMetadata";
            case PQ -> "PunctuationQueue";
            case STATE_MANAGER -> "GlobalProcessorContextImpl";
            case STREAM_TIME_PUNCTUATION_QUEUE, SYSTEM_TIME_PUNCTUATION_QUEUE -> "StreamTask";
            case USE_VERSIONED_SEMANTICS -> "KTableFilter KTableRepartitionMap";
            case CACHES, MAX_CACHE_SIZE_BYTES, SIZE_IN_BYTES -> "ThreadCache";
            case CACHE_NAME ->
                "CachingKeyValueStore CachingWindowStore CachingSessionStore TimeOrderedCachingWindowStore";
            case CHILDREN, CHILD_BY_NAME, PROCESSOR, FIXED_KEY_PROCESSOR, PROCESSING_EXCEPTION_HANDLER ->
                "ProcessorNode";
            case CLASS_CACHE -> "SpecificData";
            case DESERIALIZATION_EXCEPTION_HANDLER -> "RecordDeserializer";
            case DESERIALIZERS -> "GlobalStateUpdateTask";
            case EMIT_STRATEGY, WINDOWS ->
                "KStreamWindowAggregate KStreamSlidingWindowAggregate KStreamSessionWindowAggregate";
            case FIRST_DIRTY_OFFSET, FIRST_UNCLEANABLE_DIRTY_OFFSET -> "LogCleanerManager$OffsetsToClean";
            case INTERNAL_TOPOLOGY_BUILDER -> "Topology";
            case KEY_DESERIALIZER, VAL_DESERIALIZER -> "SourceNode";
            case KEY_SERIALIZER, VAL_SERIALIZER -> "SinkNode";
            case GLOBAL_STATE_STORES, NODE_FACTORIES -> "InternalTopologyBuilder";
            case GLOBAL_STATE_TASK, MOCK_WALL_CLOCK_TIME, TASK -> "TopologyTestDriver";
            case GRACE_PERIOD -> "RocksDBTimeOrderedKeyValueBuffer";
            case HISTORY_RETENTION, LATEST_VALUE_STORE -> "RocksDBVersionedStore";
            case INNER -> "VersionedKeyValueToBytesStoreAdapter TimeWindowedSerializer SessionWindowedSerializer";
            case INTERNAL -> "MeteredVersionedKeyValueStore";
            case INTERNAL_STREAMS_BUILDER -> "StreamsBuilder";
            case JOIN_AFTER_MS, JOIN_BEFORE_MS, JOIN_GRACE_MS, OTHER_WINDOW_STORE_FACTORY, OUTER ->
                "KStreamKStreamJoin";
            case JOIN_THIS_AFTER_MS, JOIN_THIS_BEFORE_MS, WINDOW_STORE_FACTORY -> "KStreamKStreamSelfJoin";
            case KEY, TIME -> "BufferKey";
            case KEY_SCHEMA -> "SubscriptionReceiveProcessorSupplier";
            case KEY_SERDE, VALUE_SERDE -> "InMemoryTimeOrderedKeyValueChangeBuffer RocksDBTimeOrderedKeyValueBuffer";
            case LAZY_OFFSET_INDEX, LAZY_TIME_INDEX -> "LogSegment";
            case CACHE, LISTENER -> "NamedCache";
            case MAP -> "MemoryLRUCache";
            case NEW_VALUE, RECORD_CONTEXT -> "BufferValue";
            case NODE_GROUP_ID -> "TopologyMetadata$Subtopology";
            case NODE_NAME -> "GraphNode";
            case OBSERVED_STREAM_TIME ->
                "AbstractKStreamTimeWindowAggregateProcessor RocksDBTimeOrderedKeyValueBytesStore KStreamSessionWindowAggregate$KStreamSessionWindowAggregateProcessor "
                        + "KTableSuppressProcessorSupplier$KTableSuppressProcessor InMemoryWindowStore InMemorySessionStore "
                        + "AbstractRocksDBSegmentedBytesStore AbstractDualSchemaRocksDBSegmentedBytesStore RocksDBVersionedStore";
            case PARTITION_GROUP -> "StreamTask";
            case PARTITION_QUEUES -> "PartitionGroup";
            case PREDICATE -> "KStreamFilter";
            case PROCESSOR_NODES -> "ProcessorTopology";
            case PROCESS_PROCESS_VALUE_FIX_ENABLED -> "InternalStreamsBuilder";
            case PRODUCER -> "StreamsProducer";
            case RECORD_DESERIALIZER -> "RecordQueue";
            case RETAIN_DUPLICATES -> "InMemoryWindowStore RocksDBWindowStore";
            case RETENTION_PERIOD ->
                "ProcessorStateManager$StateStoreMetadata KStreamKStreamSelfJoin InMemoryWindowStore InMemorySessionStore AbstractRocksDBSegmentedBytesStore";
            case SEND_OLD_VALUES -> "KTableFilter";
            case SERDES -> "MeteredKeyValueStore MeteredWindowStore MeteredSessionStore";
            case SHARED_TIME_TRACKER -> "KStreamKStreamJoin$KStreamKStreamJoinProcessor";
            case SINK_NAME -> "BaseRepartitionNode";
            case SORTED_MAP -> "InMemoryTimeOrderedKeyValueChangeBuffer";
            case SOURCE_NAME -> "BaseRepartitionNode TableSourceNode GlobalStoreNode";
            case STORE -> "RocksDBTimeOrderedKeyValueBuffer WindowToTimestampedWindowByteStoreAdapter";
            case STREAMS_PRODUCER -> "RecordCollectorImpl";
            case STREAM_TASK, TASK_ID -> "ProcessorContextImpl";
            case STREAM_TIME -> "KStreamImplJoin$TimeTracker";
            case SUPPLIER ->
                "KStreamFilter$KStreamFilterProcessor KTableFilter$KTableFilterProcessor KStreamKStreamJoin$KStreamKStreamJoinProcessor "
                        + "KStreamWindowAggregate$KStreamWindowAggregateProcessor KTableSourceValueGetterSupplier$KTableSourceValueGetter";
            case SUPPRESS_DURATION_MILLIS -> "KTableSuppressProcessorSupplier$KTableSuppressProcessor";
            case TIME_TRACKER -> "KStreamKStreamSelfJoin$KStreamKStreamSelfJoinProcessor";
            case TOPIC_EXTRACTOR -> "SinkNode";
            case VALUE_GETTER -> "KStreamKTableJoinProcessor";
            case WINDOW_SIZE_MS -> "MeteredWindowStore";
            case WRAPPED -> "WrappedStateStore";
        };
    }

    private record Signature(String owner, int parameters) {}

    private static Signature signatureOf(KafkaMethod method) {
        return switch (method) {
            case ADD_SUBSCRIBED_TOPICS_FROM_METADATA -> new Signature("InternalTopologyBuilder", 2);
            case CLEANABLE_OFFSETS -> new Signature("LogCleanerManager", 3);
            case DESERIALIZE -> new Signature("BufferValue", 1);
            case INITIALIZE_TASK_TIME_AND_PROCESSOR_METADATA -> new Signature("StreamTask", 1);
            case INITIALIZE_TOPOLOGY -> new Signature("StreamTask", 0);
            case REPROCESS_STATE, RESTORE_STATE -> new Signature("GlobalStateManagerImpl", 1);
            case SEEK_NEW_PARTITIONS -> new Signature("StoreChangelogReader", 2);
            case RESTORE -> new Signature("ProcessorStateManager", 3);
            case STORE_METADATA -> new Signature("ProcessorStateManager", 1);
        };
    }

    @ParameterizedTest
    @EnumSource
    void kafkaHasTheField(KafkaField field) {
        for (String owner : ownersOf(field).split(" ")) {
            assertThat(Stream.<Class<?>>iterate(load(owner), Objects::nonNull, Class::getSuperclass)
                            .flatMap(type -> Stream.of(type.getDeclaredFields()))
                            .map(Field::getName))
                    .as("the fields of " + owner)
                    .contains(field.javaName);
        }
    }

    @ParameterizedTest
    @EnumSource
    void kafkaHasTheMethodOnce(KafkaMethod method) {
        Signature signature = signatureOf(method);
        assertThat(load(signature.owner()).getDeclaredMethods())
                .as(signature + "." + method.javaName)
                .filteredOn(found ->
                        found.getName().equals(method.javaName) && found.getParameterCount() == signature.parameters())
                .hasSize(1);
    }

    /** Calls that a watcher intercepts, or finds on the stack, and recognizes by name. */
    @ParameterizedTest
    @CsvSource({
        "TimeOrderedKeyValueBuffer, put evictWhile priorValueForBuffered",
        "KTableValueGetter, get",
        "NamedCache, evict",
        "InMemoryKeyValueStore, get put putAll putIfAbsent delete",
        "InMemoryWindowStore, put fetch",
        "InMemorySessionStore, put remove fetchSession"
    })
    void kafkaHasTheWatchedMethods(String owner, String methods) {
        assertThat(load(owner).getDeclaredMethods()).extracting(Method::getName).contains(methods.split(" "));
    }

    /** Classes whose names tell {@code ProcessorInspector} an operator's role, and {@code StoreLayers} a layer's job. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "KTableSource",
                "KStreamFilter",
                "KTableFilter",
                "KStreamBranch",
                "KStreamMap",
                "KStreamMapValues",
                "KStreamFlatMap",
                "KStreamFlatMapValues",
                "KTableMapValues",
                "KTableTransformValues",
                "KStreamAggregate",
                "KStreamReduce",
                "KTableAggregate",
                "KTableReduce",
                "KTableRepartitionMap",
                "KStreamJoinWindow",
                "KStreamKStreamJoinLeftSide",
                "KStreamKStreamJoinRightSide",
                "KTableKTableInnerJoin",
                "KTableKTableLeftJoin",
                "KTableKTableRightJoin",
                "KTableKTableOuterJoin",
                "SubscriptionJoinProcessorSupplier",
                "SubscriptionSendProcessorSupplier",
                "ResponseJoinProcessorSupplier",
                "ChangeLoggingKeyValueBytesStore",
                "ChangeLoggingWindowBytesStore",
                "ChangeLoggingSessionBytesStore"
            })
    void kafkaHasTheClass(String name) {
        assertThat(load(name).getSimpleName()).isEqualTo(name);
    }

    private static Class<?> load(String name) {
        for (String prefix : PACKAGES) {
            Class<?> found = Class.forName(ReflectionContractTest.class.getModule(), prefix + name);
            if (found != null) return found;
        }
        throw new AssertionError("Kafka has no class " + name);
    }
}
