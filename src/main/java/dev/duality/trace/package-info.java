/** What Kafka did: events, their fold into state, and their causes. */
@NullMarked
package dev.duality.trace;

import org.jspecify.annotations.NullMarked;
