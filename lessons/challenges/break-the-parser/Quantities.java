import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.KStream;

public class Quantities {
    public static void build(
            StreamsBuilder builder) {
        KStream<String, String> typed =
            builder.stream("typed");

        typed
            // Only short numbers get past.
            .filter((item, text) ->
                text.matches("[0-9]{1,6}"))
            .mapValues(text ->
                Integer.parseInt(text) + " pcs")
            .to("orders");
    }
}
