/** The one drawing vocabulary behind the window and the exports. */
@NullMarked
package dev.duality.scene.draw;

import org.jspecify.annotations.NullMarked;
