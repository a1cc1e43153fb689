/** Where the user types records of their own. */
@NullMarked
package dev.duality.ui.recordbar;

import org.jspecify.annotations.NullMarked;
