/** Turns a trace into pictures. Pure: a picture depends only on the playhead and the viewport, never on what was drawn before. */
@NullMarked
package dev.duality.scene;

import org.jspecify.annotations.NullMarked;
