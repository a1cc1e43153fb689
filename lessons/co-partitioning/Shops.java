import java.util.List;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.state.KeyValueStore;

public class Shops {
    public static void build(StreamsBuilder builder, boolean repair) {
        KTable<String, String> members = builder.table("members", store("members", STRING));
        KStream<String, String> orders = builder.stream(List.of("web", "app", "till"), Consumed.with(STRING, STRING));

        if (repair) {
            orders = orders
                // The same key bytes.
                .selectKey((key, item) -> key.replace("\"", ""))
                // The same partitioner and count.
                .repartition(Repartitioned.with(STRING, STRING)
                    .withName("orders")
                    .withNumberOfPartitions(2));
        }

        orders
            .join(members, (item, tier) -> item + ", " + tier)
            .to("priced", Produced.with(STRING, STRING));
    }

    // region Serdes
    static final Serde<String> STRING = Serdes.String();

    static <V> Materialized<String, V, KeyValueStore<Bytes, byte[]>> store(String name, Serde<V> values) {
        return Materialized.<String, V, KeyValueStore<Bytes, byte[]>>as(name)
            .withKeySerde(STRING)
            .withValueSerde(values);
    }
    // endregion
}
