import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;

public class Sales {
    public static void build(StreamsBuilder builder) {
        KStream<String, String> purchases = builder.stream("purchases");

        purchases
            // The item becomes the key.
            .selectKey((customer, item) -> item)
            .groupByKey(Grouped.as("item"))
            .count(Materialized.as("sold"));
    }
}
