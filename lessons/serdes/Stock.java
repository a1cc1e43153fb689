import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.Stores;

public class Stock {
    static final Serde<String> STRING = Serdes.String();
    static final Serde<Integer> INTEGER = Serdes.Integer();

    public static void build(StreamsBuilder builder, boolean produced) {
        KStream<String, Integer> missing = builder
            .stream("sales", Consumed.with(STRING, INTEGER))
            .groupBy((item, sold) -> item.toLowerCase(),
                Grouped.with("item", STRING, INTEGER))
            .reduce(Integer::sum, Materialized.<String, Integer>as(
                    Stores.inMemoryKeyValueStore("sold"))
                .withKeySerde(STRING)
                .withValueSerde(INTEGER))
            .toStream()
            // We have nine of each.
            .filter((item, sold) -> sold > 9)
            .mapValues(sold -> sold - 9);

        if (produced) {
            missing.to("reorders", Produced.with(STRING, INTEGER));
        } else {
            missing.to("reorders");
        }
    }
}
