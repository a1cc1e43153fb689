package dev.duality.lesson;

import dev.duality.lesson.Action.Send;
import java.io.Serializable;
import java.util.Map;

/** A declared topic. {@code config} holds Kafka's topic settings by their real names. */
public record Topic(
        String name, DataType key, DataType value, int partitions, Partitioner partitioner, Map<String, String> config)
        implements Serializable {
    /** How a {@code send} places keys: as Kafka's Java client does, or as librdkafka does. */
    public enum Partitioner {
        MURMUR2,
        CRC32
    }

    public static Topic named(String name) {
        return new Topic(name, DataType.STRING, DataType.STRING, 1, Partitioner.MURMUR2, Map.of());
    }

    public Topic withPartitions(int changed) {
        return new Topic(name, key, value, changed, partitioner, config);
    }

    /** Refuses a record that this topic cannot take. */
    public void check(Send send) {
        if (send.key() != null) key.check(send.key(), "key", name);
        if (send.value() != null) value.check(send.value(), "value", name);
        if (send.partition() != null && send.partition() >= partitions) {
            throw new BadInput(
                    "topic `" + name + "` has no partition " + send.partition() + ": its last is " + (partitions - 1));
        }
    }
}
