import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;

public class Tally {
    public static void build(
            StreamsBuilder builder) {
        builder.<String, String>stream("clicks")
            .groupByKey()
            .count(Materialized.as("counts"))
            .toStream()
            .to("totals", Produced.with(
                Serdes.String(), Serdes.Long()));
    }
}
