/** Judges an attempt at a challenge from its trace, and makes and takes in homework. It runs nothing itself. */
@NullMarked
package dev.duality.challenge;

import org.jspecify.annotations.NullMarked;
