/** Paints a picture as keyed nodes, so that focus, tooltips and screen readers work on it. */
@NullMarked
package dev.duality.ui.paint;

import org.jspecify.annotations.NullMarked;
