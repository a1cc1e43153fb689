import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;

public class MyStream {
    public static void build(StreamsBuilder builder) {
        KStream<String, String> input =
            builder.stream("input");

        input.filter((key, value) -> value != null)
            .mapValues(value -> value + "!")
            .to("output");
    }
}
