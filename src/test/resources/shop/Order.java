package shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.StreamsBuilder;

/** A POJO with private fields, a computed getter, and a serde that writes no JSON. */
public class Order {
    public record Line(int count, double price) {}

    private String item;
    private LocalDate due;
    private List<Line> lines;

    public int getSize() {
        return lines.size();
    }

    public static void copy(StreamsBuilder builder) {
        try (InputStream in = Order.class.getResourceAsStream("suffix.txt")) {
            String suffix = new String(in.readAllBytes(), UTF_8);
            builder.stream("in").mapValues(value -> value + suffix).to("out");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static class Pipes implements Serde<Order> {
        @Override
        public Serializer<Order> serializer() {
            return (topic, order) -> {
                Line line = order.lines.get(0);
                return (order.item + "|" + order.due + "|" + line.count() + "|" + line.price()).getBytes(UTF_8);
            };
        }

        @Override
        public Deserializer<Order> deserializer() {
            return (topic, bytes) -> {
                String[] parts = new String(bytes, UTF_8).split("\\|");
                Order order = new Order();
                order.item = parts[0];
                order.due = LocalDate.parse(parts[1]);
                order.lines = List.of(new Line(Integer.parseInt(parts[2]), Double.parseDouble(parts[3])));
                return order;
            };
        }
    }
}
