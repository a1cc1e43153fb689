/** The stage: the picture at the playhead, and the bar that chooses what it shows. */
@NullMarked
package dev.duality.ui.stage;

import org.jspecify.annotations.NullMarked;
