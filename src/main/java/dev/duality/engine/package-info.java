/** Compiles a lesson, plans its tasks, and routes records between real drivers. The only user of Kafka. */
@NullMarked
package dev.duality.engine;

import org.jspecify.annotations.NullMarked;
