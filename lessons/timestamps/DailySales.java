import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.TimeWindows;

public class DailySales {
    public static void build(StreamsBuilder builder, boolean extractor) {
        Consumed<String, String> consumed = Consumed.with(STRING, STRING);
        if (extractor) {
            consumed = consumed.withTimestampExtractor(
                (sale, latest) -> soldAt((String) sale.value()));
        }

        builder.stream("sales", consumed)
            .groupByKey()
            .windowedBy(TimeWindows.ofSizeAndGrace(
                Duration.ofDays(1), Duration.ofDays(1)))
            .count(Materialized.as("per-day"));
    }

    // A sale's value says when it was made: as a date and time, or as a number.
    static long soldAt(String sale) {
        if (sale.matches("[0-9]+")) {
            return Long.parseLong(sale);
        }
        return ZonedDateTime.parse("2026 " + sale, WRITTEN).toInstant().toEpochMilli();
    }

    // region Serdes and dates
    static final DateTimeFormatter WRITTEN = DateTimeFormatter.ofPattern("yyyy d MMM HH:mm z", Locale.US);
    static final Serde<String> STRING = Serdes.String();
    // endregion
}
