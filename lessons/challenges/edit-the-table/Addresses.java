import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;

public class Addresses {
    public static void build(
            StreamsBuilder builder) {
        builder.table("cities",
            Materialized.as("homes"));
    }
}
