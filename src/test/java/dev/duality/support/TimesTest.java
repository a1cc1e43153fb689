package dev.duality.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "5 min|300000",
                "1 h 30 min|5400000",
                "2 Seconds|2000",
                "1.5 hours|5400000",
                "1 day|86400000",
                "10 millis|10",
                "1m30s|90000",
                "20sec|20000"
            })
    void durationsAsPeopleSayThem(String text, long millis) {
        assertThat(Times.parseDuration(text)).isEqualTo(millis);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-04 10:05",
                "2026-03-04T10:05",
                "2026-03-04 11:05 +01:00",
                "4 Mar 2026 10:05",
                "March 4, 2026 10:05 AM"
            })
    void datesAsInARecordFile(String text) {
        assertThat(Times.parseTime(text))
                .isEqualTo(Instant.parse("2026-03-04T10:05:00Z").toEpochMilli());
    }

    @Test
    void aDateIsReadInTheOneOrderThatFitsOrNotAtAll() {
        assertThat(Times.parseTime("3/14/2026"))
                .isEqualTo(Times.parseTime("14.03.2026"))
                .isEqualTo(Times.parseTime("2026-03-14"));
        assertThatThrownBy(() -> Times.parseTime("03/04/2026")).hasMessageContaining("day or the month");
        assertThatThrownBy(() -> Times.parseDuration("5 months")).isInstanceOf(BadInput.class);
    }

    @ParameterizedTest
    @CsvSource({"10:05,10:05", "2026-03-04 10:05,4 Mar 10:05", "2026-03-04 10:05:07,4 Mar 10:05:07"})
    void aLabelLeavesOutTheYear(String time, String label) {
        assertThat(Times.brief(Times.parseTime(time))).isEqualTo(label);
    }
}
