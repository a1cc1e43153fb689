/** Writing a lesson in the window: its settings, its words and what it expects. */
@NullMarked
package dev.duality.ui.author;

import org.jspecify.annotations.NullMarked;
