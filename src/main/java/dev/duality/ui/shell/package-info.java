/** Puts the panels together into one window. */
@NullMarked
package dev.duality.ui.shell;

import org.jspecify.annotations.NullMarked;
