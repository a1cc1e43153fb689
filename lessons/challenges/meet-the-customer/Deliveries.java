import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;

public class Deliveries {
    public static void build(
            StreamsBuilder builder) {
        KTable<String, String> homes =
            builder.table("customers",
                Materialized.as("homes"));

        builder.<String, String>stream("orders")
            .join(homes, (item, city) ->
                item + " to " + city)
            .to("parcels");
    }
}
