package shop;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecordBase;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/** A specific record with the members by which Avro knows a generated one. */
public class Payment extends SpecificRecordBase {
    public static final Schema SCHEMA$ = new Schema.Parser().parse("""
            {"type": "record", "name": "Payment", "namespace": "shop", "fields": [
              {"name": "cents", "type": "long"},
              {"name": "note", "type": ["null", "string"], "default": null},
              {"name": "currency", "type": "string", "default": "EUR"}]}""");
    static final Schema EVERYTHING = new Schema.Parser().parse("""
            {"type": "record", "name": "Everything", "fields": [
              {"name": "kind", "type": {"type": "enum", "name": "Kind", "symbols": ["A", "B"]}},
              {"name": "tags", "type": {"type": "map", "values": {"type": "array", "items": ["int", "null"]}}},
              {"name": "either", "type": ["string", "int", "float"]},
              {"name": "sum", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}]},
              {"name": "raw", "type": "bytes"},
              {"name": "id", "type": {"type": "fixed", "name": "Id", "size": 2}},
              {"name": "on", "type": "boolean"}]}""");
    private static final SpecificData MODEL$ = new SpecificData();

    public long cents;
    public CharSequence note;
    public CharSequence currency;

    @Override
    public SpecificData getSpecificData() {
        return MODEL$;
    }

    @Override
    public Schema getSchema() {
        return SCHEMA$;
    }

    @Override
    public Object get(int field) {
        return field == 0 ? (Object) cents : field == 1 ? note : currency;
    }

    @Override
    public void put(int field, Object value) {
        switch (field) {
            case 0 -> cents = (Long) value;
            case 1 -> note = (CharSequence) value;
            default -> currency = (CharSequence) value;
        }
    }

    /** Finds its class by the schema's name, as serdes for a schema registry do. */
    public static class Binary extends Avro<Payment> {
        public Binary() {
            super(new SpecificDatumWriter<>(SCHEMA$), new SpecificDatumReader<>(SCHEMA$));
        }
    }

    static class Generic extends Avro<GenericRecord> {
        Generic() {
            super(new GenericDatumWriter<>(SCHEMA$), new GenericDatumReader<>(SCHEMA$));
        }
    }

    static class Everything extends Avro<GenericRecord> {
        Everything() {
            super(new GenericDatumWriter<>(EVERYTHING), new GenericDatumReader<>(EVERYTHING));
        }
    }

    public static class Avro<T> implements Serde<T> {
        private final DatumWriter<T> writer;
        private final DatumReader<T> reader;

        Avro(DatumWriter<T> writer, DatumReader<T> reader) {
            this.writer = writer;
            this.reader = reader;
        }

        @Override
        public Serializer<T> serializer() {
            return (topic, value) -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                try {
                    writer.write(value, EncoderFactory.get().directBinaryEncoder(out, null));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return out.toByteArray();
            };
        }

        @Override
        public Deserializer<T> deserializer() {
            return (topic, bytes) -> {
                try {
                    return reader.read(null, DecoderFactory.get().binaryDecoder(bytes, null));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            };
        }
    }
}
