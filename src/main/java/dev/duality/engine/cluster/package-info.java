/** Runs a lesson with a real KafkaStreams on a real cluster, through Kafka's public clients alone. */
@NullMarked
package dev.duality.engine.cluster;

import org.jspecify.annotations.NullMarked;
