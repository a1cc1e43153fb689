package dev.duality.trace;

import org.jspecify.annotations.Nullable;

/** A key, value and timestamp, turned into text when seen, since aggregators change their objects in place. */
public record Payload(
        @Nullable String key,
        @Nullable Span window,
        @Nullable String value,
        long timestamp) {
    /** The key with its window, if it has one: {@code ann@0s–10s}. */
    public @Nullable String fullKey() {
        return window == null ? key : key + "@" + window;
    }

    public Payload withValue(@Nullable String changed) {
        return new Payload(key, window, changed, timestamp);
    }

    public Payload withTimestamp(long changed) {
        return new Payload(key, window, value, changed);
    }
}
