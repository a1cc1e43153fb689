import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.KeyValueStore;

public class AvroVersions {
    static final Schema PRICE = SchemaBuilder.record("Price").fields().optionalInt("eur").endRecord();
    static final GenericRecord MARKER = new GenericRecordBuilder(PRICE).build();

    public static void build(StreamsBuilder builder, boolean markDeletes) {
        PriceSerde price = new PriceSerde();
        Serde<List<GenericRecord>> list = new AvroSerde<>(Schema.createArray(PRICE));

        builder.stream("prices", Consumed.with(STRING, price))
            .mapValues(next -> markDeletes ? orMarker(next) : next)
            .groupByKey(Grouped.with(STRING, price))
            .aggregate(List::of, (item, next, all) -> plus(all, next), store("versions", list).withCachingDisabled())
            .toStream()
            .flatMapValues(all -> lastButOne(all))
            .to("previous", Produced.with(STRING, price));
    }

    static GenericRecord orMarker(GenericRecord price) {
        return price == null ? MARKER : price;
    }

    // region Lists and serdes
    static final Serde<String> STRING = Serdes.String();

    static List<GenericRecord> plus(List<GenericRecord> all, GenericRecord next) {
        var longer = new ArrayList<>(all);
        longer.add(next);
        return longer;
    }

    // Empty while there is only one version.
    static List<GenericRecord> lastButOne(List<GenericRecord> all) {
        return all.subList(Math.max(0, all.size() - 2), all.size() - 1);
    }

    static <V> Materialized<String, V, KeyValueStore<Bytes, byte[]>> store(String name, Serde<V> values) {
        return Materialized.<String, V, KeyValueStore<Bytes, byte[]>>as(name)
            .withKeySerde(STRING)
            .withValueSerde(values);
    }

    static class PriceSerde extends AvroSerde<GenericRecord> {
        PriceSerde() {
            super(PRICE);
        }
    }

    static class AvroSerde<T> implements Serde<T> {
        final GenericDatumWriter<T> writer;
        final GenericDatumReader<T> reader;

        AvroSerde(Schema schema) {
            writer = new GenericDatumWriter<>(schema);
            reader = new GenericDatumReader<>(schema);
        }

        @Override
        public Serializer<T> serializer() {
            return (topic, value) -> value == null ? null : write(value);
        }

        @Override
        public Deserializer<T> deserializer() {
            return (topic, data) -> data == null ? null : read(data);
        }

        byte[] write(T value) {
            var out = new ByteArrayOutputStream();
            try {
                writer.write(value, EncoderFactory.get().directBinaryEncoder(out, null));
                return out.toByteArray();
            } catch (IOException e) {
                throw new SerializationException(e);
            }
        }

        T read(byte[] data) {
            try {
                return reader.read(null, DecoderFactory.get().binaryDecoder(data, null));
            } catch (IOException e) {
                throw new SerializationException(e);
            }
        }
    }
    // endregion
}
