/** "What happened": the step, or the selection, in sentences. */
@NullMarked
package dev.duality.ui.story;

import org.jspecify.annotations.NullMarked;
