/** Where the parts are wired together. */
@NullMarked
package dev.duality.app;

import org.jspecify.annotations.NullMarked;
