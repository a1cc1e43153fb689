import java.time.Duration;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.TimeWindows;

public class Footfall {
    public static void build(
            StreamsBuilder builder,
            Duration size,
            Duration grace) {
        builder.<String, String>stream("visits")
            .groupByKey()
            .windowedBy(TimeWindows
                .ofSizeAndGrace(size, grace))
            .count(Materialized.as("counts"));
    }
}
