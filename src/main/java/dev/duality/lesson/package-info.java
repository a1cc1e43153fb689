/** The lesson format: its immutable model, and how it is read and written. Knows nothing of Kafka. */
@NullMarked
package dev.duality.lesson;

import org.jspecify.annotations.NullMarked;
