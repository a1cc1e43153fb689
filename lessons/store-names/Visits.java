import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;

public class Visits {
    public static void build(StreamsBuilder builder, boolean filtered, boolean named) {
        KStream<String, String> clicks = builder.stream("clicks", Consumed.with(STRING, STRING));

        // The second release adds this.
        if (filtered) {
            clicks = clicks.filter((user, page) -> !"/ping".equals(page));
        }

        if (named) {
            clicks.groupByKey()
                .count(Materialized.as("counts"));
        } else {
            clicks.groupByKey().count();
        }
    }

    // region Serdes
    static final Serde<String> STRING = Serdes.String();
    // endregion
}
