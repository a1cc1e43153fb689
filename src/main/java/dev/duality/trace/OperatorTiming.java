package dev.duality.trace;

import dev.duality.trace.values.TimeSpan;

/** How an operator treats event time, as read from Kafka's own processor. */
public sealed interface OperatorTiming {
    /**
     * One side of a stream-stream join. It looks in {@code store} from {@code before} its record to {@code after} it.
     *
     * @param self an optimized self-join, whose one node is both sides
     * @param deprecatedWindows its window was made with {@code JoinWindows.of}
     */
    record JoinSide(
            boolean left,
            long before,
            long after,
            long grace,
            String store,
            boolean keepsUnmatched,
            boolean self,
            boolean deprecatedWindows)
            implements OperatorTiming {}

    /**
     * @param finalResults it was made with {@code untilWindowCloses}
     * @param emitsWhenFull its buffer has a bound, and emits early to keep to it
     */
    record Suppression(boolean finalResults, boolean emitsWhenFull) implements OperatorTiming {}

    /** {@code size} is a session's inactivity gap, and a sliding window's time difference. {@code advance} is 0 unless they hop by a known step. */
    record Windowing(WindowKind kind, long size, long advance, long grace, boolean emitsOnClose)
            implements OperatorTiming {
        /** The first stream time at which a record whose window, or merged session, is this one is late. */
        public long closes(TimeSpan window) {
            if (window.end() == Long.MAX_VALUE) return Long.MAX_VALUE;
            return switch (kind) {
                case TUMBLING, HOPPING -> window.end() + grace;
                case SLIDING -> window.end() + grace + 1;
                case SESSION -> window.end() + size + grace + 1;
            };
        }
    }

    enum WindowKind {
        TUMBLING,
        HOPPING,
        SLIDING,
        SESSION
    }
}
