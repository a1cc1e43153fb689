/** The File menu: new, open, recent and save. */
@NullMarked
package dev.duality.ui.files;

import org.jspecify.annotations.NullMarked;
