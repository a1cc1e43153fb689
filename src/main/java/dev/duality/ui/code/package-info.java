/** The lesson's Java, and the topology that Kafka made of it. */
@NullMarked
package dev.duality.ui.code;

import org.jspecify.annotations.NullMarked;
