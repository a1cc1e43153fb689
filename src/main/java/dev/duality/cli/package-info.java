/** The commands. Each returns an exit status, and none needs a display but `open`. */
@NullMarked
package dev.duality.cli;

import org.jspecify.annotations.NullMarked;
