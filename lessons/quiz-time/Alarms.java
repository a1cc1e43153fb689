import java.time.Duration;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;

public class Alarms {
    public static void build(StreamsBuilder builder) {
        builder.stream("failed-logins", Consumed.with(STRING, STRING))
            .groupByKey()
            .windowedBy(TimeWindows.ofSizeAndGrace(
                Duration.ofMinutes(10), Duration.ofMinutes(2)))
            .count(Materialized.as("failures"))
            .toStream()
            .filter((window, failures) -> failures >= 2)
            .map((window, failures) -> KeyValue.pair(window.key(), failures + " failures"))
            .to("alarms", Produced.with(STRING, STRING));
    }

    // region Serdes
    static final Serde<String> STRING = Serdes.String();
    // endregion
}
