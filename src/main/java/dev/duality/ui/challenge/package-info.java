/** A challenge in the window: its goal, hints and verdict, and the student's copy of a lesson. */
@NullMarked
package dev.duality.ui.challenge;

import org.jspecify.annotations.NullMarked;
