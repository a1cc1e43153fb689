package dev.duality.support;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times and durations, in milliseconds, as lessons spell them. What is written here reads back exactly. */
public final class Times {
    public static final long SECOND = 1_000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;
    public static final long YEAR = 365 * DAY;

    private static final List<String> UNITS = List.of("d", "h", "m", "s", "ms");
    private static final long[] UNIT_MILLIS = {DAY, HOUR, MINUTE, SECOND, 1};
    private static final Pattern PART = Pattern.compile(
            "\\G(\\d{1,30}(?:\\.\\d{1,9})?) ?(?:(?<ms>ms|millis(?:econds?)?)|(?<s>s(?:ec(?:ond)?s?)?)|(?<m>m(?:in(?:ute)?s?)?)|(?<h>h(?:(?:ou)?rs?)?)|(?<d>d(?:ays?)?)) ?");
    private static final Pattern CLOCK = Pattern.compile("(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,3}))?)?");
    private static final Pattern DIGITS = Pattern.compile("\\d{1,30}");

    private Times() {}

    public static long parseDuration(String text) {
        return duration(text.strip())
                .orElseThrow(() -> new BadInput(
                        Wording.quoted(text) + " is not a duration: write it like 500ms, 30s, 1m30s, 2h or 1d"));
    }

    public static long parseTime(String text) {
        String time = text.strip();
        return duration(time)
                .or(() -> clock(time))
                .or(() -> date(time))
                .orElseThrow(() -> new BadInput(Wording.quoted(text)
                        + " is not a time: write a duration since the epoch (90s), a clock time (10:05)"
                        + " or a date (2026-03-04 10:05)"));
    }

    /** A timestamp in the shortest spelling: 4s, 1m30s, 10:05 or an instant. */
    public static String time(long millis) {
        if (millis < HOUR) return duration(millis);
        if (millis < DAY) return LocalTime.ofNanoOfDay(millis * 1_000_000).toString();
        return millis < YEAR ? duration(millis) : Instant.ofEpochMilli(millis).toString();
    }

    public static String duration(long millis) {
        if (millis == 0) return "0s";
        StringBuilder text = new StringBuilder(millis < 0 ? "-" : "");
        long rest = Math.abs(millis);
        for (int unit = 0; unit < UNIT_MILLIS.length; unit++) {
            if (rest >= UNIT_MILLIS[unit]) text.append(rest / UNIT_MILLIS[unit]).append(UNITS.get(unit));
            rest %= UNIT_MILLIS[unit];
        }
        return text.toString();
    }

    /** A duration as it is said: "1 ms", "7 min", "1 h 30 min". */
    public static String spoken(long millis) {
        return duration(millis)
                .replaceAll("(\\d+)([a-z]+)", "$1 $2 ")
                .replace(" m ", " min ")
                .strip();
    }

    private static Optional<Long> duration(String text) {
        if (DIGITS.matcher(text).matches()) return Optional.of(bounded(new BigDecimal(text), text));
        Matcher part = PART.matcher(text.toLowerCase(Locale.ROOT));
        BigDecimal total = BigDecimal.ZERO;
        int end = 0;
        while (part.find()) {
            total = total.add(new BigDecimal(part.group(1))
                    .multiply(BigDecimal.valueOf(UNIT_MILLIS[
                            IntStream.range(0, UNITS.size())
                                    .filter(unit -> part.group(UNITS.get(unit)) != null)
                                    .findFirst()
                                    .orElseThrow()])));
            end = part.end();
        }
        return end > 0 && end == text.length() ? Optional.of(bounded(total, text)) : Optional.empty();
    }

    private static Optional<Long> clock(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) return Optional.empty();
        try {
            return Optional.of(LocalTime.parse(clock.group(1).length() == 1 ? "0" + text : text)
                            .toNanoOfDay()
                    / 1_000_000);
        } catch (DateTimeParseException outOfRange) {
            return Optional.empty();
        }
    }

    /** In UTC, unless it names a zone. */
    private static Optional<Long> date(String text) {
        List<Long> readings = DateText.parse(text).stream()
                .flatMap(date -> Stream.of(false, true).flatMap(monthFirst -> {
                    try {
                        return Stream.of(date.millis(monthFirst, ZoneOffset.UTC));
                    } catch (DateTimeException noSuchDay) {
                        return Stream.empty();
                    }
                }))
                .distinct()
                .toList();
        if (readings.size() > 1) {
            throw new BadInput(Wording.quoted(text)
                    + " does not show whether the day or the month comes first; start with the year");
        }
        return readings.stream().findFirst().map(millis -> bounded(BigDecimal.valueOf(millis), text));
    }

    private static long bounded(BigDecimal millis, String text) {
        if (millis.signum() < 0) {
            throw new BadInput(Wording.quoted(text) + " is before 1970, where Kafka's timestamps start");
        }
        if (millis.compareTo(BigDecimal.valueOf(Limits.TIME)) > 0) {
            throw new BadInput(Wording.quoted(text) + " reaches past the year 9999; a bare number counts milliseconds");
        }
        if (millis.stripTrailingZeros().scale() > 0) {
            throw new BadInput(Wording.quoted(text) + " is not a whole number of milliseconds");
        }
        return millis.longValue();
    }

    /** A bare number that is typed over a duration takes that duration's last unit: 6 over {@code 5m} is {@code 6m}. */
    public static String inUnitOf(String shown, String typed) {
        Matcher unit = Pattern.compile("(?i)(?:\\d+\\s*(ms|[dhms])\\s*)+").matcher(shown.strip());
        return typed.strip().matches("\\d+(\\.\\d+)?") && unit.matches() ? typed.strip() + unit.group(1) : typed;
    }

    /** As {@link #time}, but a date is short enough for a label: with no year, and its clock only as exact as it must be. */
    public static String brief(long millis) {
        if (millis < YEAR) return time(millis);
        OffsetDateTime at = Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC);
        return DateTimeFormatter.ofPattern("d MMM ", Locale.US).format(at) + at.toLocalTime();
    }
}
