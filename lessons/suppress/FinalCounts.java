import java.time.Duration;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Suppressed;
import org.apache.kafka.streams.kstream.Suppressed.BufferConfig;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.kstream.Windowed;
import org.apache.kafka.streams.kstream.WindowedSerdes;

public class FinalCounts {
    public static void build(StreamsBuilder builder, Duration window, Duration grace, boolean finalOnly) {
        KTable<Windowed<String>, Long> counts = builder
            .stream("clicks", Consumed.with(STRING, STRING))
            .groupByKey()
            .windowedBy(TimeWindows.ofSizeAndGrace(window, grace))
            .count(Materialized.as("counts"));

        if (finalOnly) {
            counts = counts.suppress(Suppressed
                .untilWindowCloses(BufferConfig.unbounded())
                .withName("final"));
        }

        counts.toStream().to("totals", Produced.with(windowed(window), LONG));
    }

    // region Serdes
    static final Serde<String> STRING = Serdes.String();
    static final Serde<Long> LONG = Serdes.Long();

    static Serde<Windowed<String>> windowed(Duration size) {
        return WindowedSerdes.timeWindowedSerdeFrom(String.class, size.toMillis());
    }
    // endregion
}
