import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;

public class Orders {
    public static void build(StreamsBuilder builder, long least) {
        builder.<String, String>stream("orders")
                .groupByKey()
                .count(Materialized.as("counts"))
                .toStream()
                .filter((customer, count) -> count >= least)
                .to("totals");
    }
}
