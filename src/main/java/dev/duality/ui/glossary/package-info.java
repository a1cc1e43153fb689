/** Kafka's terms: defined on hover in the narration, and listed in a dialog. */
@NullMarked
package dev.duality.ui.glossary;

import org.jspecify.annotations.NullMarked;
