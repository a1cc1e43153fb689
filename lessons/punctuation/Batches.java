import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

public class Batches {
    static final long WINDOW = Duration.ofMinutes(5).toMillis();

    public static void build(StreamsBuilder builder, PunctuationType clock) {
        builder.addStateStore(Stores
            .keyValueStoreBuilder(
                Stores.inMemoryKeyValueStore("counts"), STRING, LONG));
        ProcessorSupplier<String, String, String, Long> counter = () -> new Counter(clock);

        builder.stream("clicks", Consumed.with(STRING, STRING))
            .process(counter, "counts")
            .to("totals", Produced.with(STRING, LONG));
    }

    static class Counter implements Processor<String, String, String, Long> {
        final PunctuationType clock;
        ProcessorContext<String, Long> context;
        KeyValueStore<String, Long> counts;

        Counter(PunctuationType clock) {
            this.clock = clock;
        }

        @Override
        public void init(ProcessorContext<String, Long> context) {
            this.context = context;
            counts = context.getStateStore("counts");
            context.schedule(Duration.ofMinutes(5), clock, this::sendEndedWindows);
        }

        // Called for each record.
        @Override
        public void process(Record<String, String> click) {
            String window = windowOf(click.timestamp());
            Long count = counts.get(window);
            counts.put(window, count == null ? 1 : count + 1);
        }

        // The punctuator, called by the clock.
        void sendEndedWindows(long now) {
            try (KeyValueIterator<String, Long> rows = counts.all()) {
                rows.forEachRemaining(row -> {
                    if (!row.key.equals(windowOf(now))) {
                        context.forward(new Record<>(row.key, row.value, now));
                        counts.delete(row.key);
                    }
                });
            }
        }
    }

    // region Serdes and window names
    static final Serde<String> STRING = Serdes.String();
    static final Serde<Long> LONG = Serdes.Long();

    // 10:03 is in the window "10:00".
    static String windowOf(long time) {
        return Instant.ofEpochMilli(time - time % WINDOW).atZone(ZoneOffset.UTC).toLocalTime().toString();
    }
    // endregion
}
