/** Teaching from a projector: full screen, blank screen, the spotlight and the speaker's notes. */
@NullMarked
package dev.duality.ui.present;

import org.jspecify.annotations.NullMarked;
