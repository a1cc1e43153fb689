/** Every reflective call and every use of Kafka's internal classes, so that a Kafka upgrade has one place to look. */
@NullMarked
package dev.duality.engine.internals;

import org.jspecify.annotations.NullMarked;
