import java.time.Duration;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.KStream;

public class Attribution {
    public static void build(
            StreamsBuilder builder,
            Duration window) {
        KStream<String, String> views =
            builder.stream("views");
        KStream<String, String> clicks =
            builder.stream("clicks");

        views.join(clicks,
                (view, click) -> view + "+" + click,
                JoinWindows
                    .ofTimeDifferenceWithNoGrace(
                        window))
            .to("matches");
    }
}
