/** Controls that run the same records again under other settings. */
@NullMarked
package dev.duality.ui.whatif;

import org.jspecify.annotations.NullMarked;
