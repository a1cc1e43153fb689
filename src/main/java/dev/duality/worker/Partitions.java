package dev.duality.worker;

import dev.duality.engine.Codec;
import dev.duality.lesson.Action.Send;
import dev.duality.lesson.Topic;

/** The one answer that the window needs of Kafka between keystrokes, and so gets with no round trip. */
public final class Partitions {
    private Partitions() {}

    /** The partition to which a record will go. */
    public static int of(Topic topic, Send send) {
        return Codec.partition(topic, send);
    }
}
