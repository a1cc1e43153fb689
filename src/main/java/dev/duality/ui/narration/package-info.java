/** The lesson's own voice: what it says, what it asks, and the rule at its end. */
@NullMarked
package dev.duality.ui.narration;

import org.jspecify.annotations.NullMarked;
