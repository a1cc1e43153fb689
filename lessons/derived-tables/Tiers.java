import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.state.KeyValueStore;

public class Tiers {
    public static void build(StreamsBuilder builder, boolean named, boolean lookedUp) {
        // A name gives the table a store, and so does a join.
        KTable<String, Long> points = named
            ? builder.table("points", storeOfLongs("balances"))
            : builder.table("points", Consumed.with(Serdes.String(), Serdes.Long()));
        if (lookedUp) {
            builder.<String, String>stream("visits").join(points, (shop, n) -> shop);
        }

        points
            .filter((name, n) -> n >= 100)
            .mapValues(n -> n / 10 + "% off", Materialized.as("discounts"))
            .toStream()
            .to("gold");

        points
            .filterNot((name, n) -> n >= 100, storeOfLongs("regulars"))
            .toStream()
            .to("basic");
    }

    // region Serdes
    static Materialized<String, Long, KeyValueStore<Bytes, byte[]>> storeOfLongs(String name) {
        return Materialized.<String, Long, KeyValueStore<Bytes, byte[]>>as(name).withValueSerde(Serdes.Long());
    }
    // endregion
}
