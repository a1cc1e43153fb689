import java.time.Duration;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.ValueJoiner;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

public class Trades {
    public static void build(StreamsBuilder builder, Duration history) {
        KStream<String, String> prices = builder.stream("prices", Consumed.with(STRING, STRING));
        KStream<String, String> trades = builder.stream("trades", Consumed.with(STRING, STRING));

        KTable<String, String> versioned = prices.toTable(Materialized
            .<String, String>as(Stores
                .persistentVersionedKeyValueStore(
                    "versioned", history))
            .withKeySerde(STRING)
            .withValueSerde(STRING));
        KTable<String, String> plain = prices.toTable(store("plain", STRING));

        ValueJoiner<String, String, String> label = (trade, price) -> trade + " at " + price;
        trades.join(versioned, label).to("as-of", Produced.with(STRING, STRING));
        trades.join(plain, label).to("latest", Produced.with(STRING, STRING));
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
