import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;

public class PriceList {
    public static void build(
            StreamsBuilder builder) {
        builder.table("prices",
            Materialized.as("latest"));
    }
}
