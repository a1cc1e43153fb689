/** The window's scene as PNG, SVG, GIF and HTML. It needs neither a display nor JavaFX. */
@NullMarked
package dev.duality.export.picture;

import org.jspecify.annotations.NullMarked;
