/** Small parts that the panels share. */
@NullMarked
package dev.duality.ui.kit;

import org.jspecify.annotations.NullMarked;
