/** The list of lessons, and the opening of one. */
@NullMarked
package dev.duality.ui.lessons;

import org.jspecify.annotations.NullMarked;
