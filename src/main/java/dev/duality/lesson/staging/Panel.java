package dev.duality.lesson.staging;

import dev.duality.support.Wording;

/**
 * One topic or store on the stage.
 *
 * @param title empty for the usual one
 * @param bytes values are shown as the bytes that the broker has: for a store, in its changelog
 */
public record Panel(Kind kind, String subject, String title, boolean bytes) {
    public enum Kind {
        /** A topic's log, from left to right, a lane for each partition. */
        LOG,
        /** A topic read as a KStream. */
        STREAM,
        /** A topic read as a KTable. */
        TABLE,
        /** That table's changelog. */
        CHANGES,
        /** A topic's records, from top to bottom. */
        TOPIC,
        /** What a consumer with that isolation level gets from a topic. */
        READ_UNCOMMITTED,
        READ_COMMITTED,
        /** The rows of a store's standbys. */
        STANDBY,
        /** The entries of a store's record cache. */
        CACHE,
        /** A store's rows. */
        STORE;

        public boolean ofTopic() {
            return this != STORE && this != CACHE && this != STANDBY;
        }
    }

    public static Panel of(Kind kind, String subject) {
        return new Panel(kind, subject, "", false);
    }

    public String id() {
        return Wording.of(kind) + ":" + subject;
    }
}
