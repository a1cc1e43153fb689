/** Lessons and their runs as files for use elsewhere. */
@NullMarked
package dev.duality.export;

import org.jspecify.annotations.NullMarked;
