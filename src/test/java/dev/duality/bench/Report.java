package dev.duality.bench;

import java.util.List;
import java.util.Locale;

/** Prints each figure as a ratio to the baseline that was measured beside it. */
final class Report {
    private Report() {}

    static void ratio(String what, double measured, double baseline, String unit, double must) {
        double ratio = measured / baseline;
        System.out.printf(
                Locale.ROOT,
                "%-52s %6.2fx  (%.1f against %.1f %s)  must reach %.1fx%s%n",
                what,
                ratio,
                measured,
                baseline,
                unit,
                must,
                ratio <= must ? "" : "  SHORT");
    }

    static void fact(String what, Object value) {
        System.out.printf("%-52s %s%n", what, value);
    }

    static double percentile(List<Double> samples, double fraction) {
        return samples.stream()
                .sorted()
                .skip((long) Math.ceil(samples.size() * fraction) - 1)
                .findFirst()
                .orElseThrow();
    }

    static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }
}
