/** Back, Next, Play and the scrubber. */
@NullMarked
package dev.duality.ui.transport;

import org.jspecify.annotations.NullMarked;
