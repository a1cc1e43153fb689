import java.time.Duration;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KGroupedStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.SessionWindows;
import org.apache.kafka.streams.kstream.SlidingWindows;
import org.apache.kafka.streams.kstream.TimeWindows;

public class FourWindows {
    public static void build(StreamsBuilder builder, Duration size, Duration gap, Duration grace, Kind only) {
        KGroupedStream<String, String> clicks = builder.stream("clicks", Consumed.with(STRING, STRING)).groupByKey();

        // A count takes its key serde from the stream, and knows that its values are Longs.
        if (only.has(Kind.TUMBLING)) {
            clicks
                .windowedBy(TimeWindows.ofSizeAndGrace(size, grace))
                .count(Materialized.as("tumbling"));
        }
        if (only.has(Kind.HOPPING)) {
            clicks
                .windowedBy(TimeWindows.ofSizeAndGrace(size, grace)
                    .advanceBy(size.dividedBy(2)))
                .count(Materialized.as("hopping"));
        }
        if (only.has(Kind.SLIDING)) {
            clicks
                .windowedBy(SlidingWindows
                    .ofTimeDifferenceAndGrace(size, grace))
                .count(Materialized.as("sliding"));
        }
        if (only.has(Kind.SESSION)) {
            clicks
                .windowedBy(SessionWindows
                    .ofInactivityGapAndGrace(gap, grace))
                .count(Materialized.as("session"));
        }
    }

    // region Serdes and params
    static final Serde<String> STRING = Serdes.String();

    public enum Kind {
        ALL, TUMBLING, HOPPING, SLIDING, SESSION;

        boolean has(Kind kind) {
            return this == ALL || this == kind;
        }
    }
    // endregion
}
