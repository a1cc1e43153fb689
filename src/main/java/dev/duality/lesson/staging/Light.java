package dev.duality.lesson.staging;

import org.jspecify.annotations.Nullable;

/**
 * Something on the stage that a step's words point at.
 *
 * @param subject the name of the topic, the store or the operator
 * @param key only the records or rows of this key, or null for the whole box
 * @param value only those of this value, or null for any
 * @param tombstone only those whose value is null
 * @param note a few words to put beside it, or empty
 * @param compared whether it is in the second run of a comparison
 */
public record Light(
        Kind kind,
        String subject,
        @Nullable String key,
        @Nullable String value,
        boolean tombstone,
        String note,
        boolean compared) {
    public enum Kind {
        TOPIC,
        /** A topic's record, with the bytes of its value in the note. */
        BYTES,
        STORE,
        /** A store's record cache. */
        CACHE,
        /** A topic read as a KStream. */
        STREAM,
        /** A topic read as a KTable. */
        TABLE,
        /** That table's changelog. */
        CHANGES,
        /** Every call of a DSL method or, with a key, that row of the table that it does not store. */
        OPERATOR,
        /** The tray of each call of a DSL method. */
        DROPPED,
        /** The lines of the Java file that have this text. */
        CODE;

        public boolean ofTopic() {
            return this == TOPIC || this == BYTES || this == STREAM || this == TABLE || this == CHANGES;
        }
    }
}
