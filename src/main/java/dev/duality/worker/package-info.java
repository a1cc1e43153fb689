/** Runs the engine in a child JVM that can be killed. It contains accidents; it is not a sandbox. */
@NullMarked
package dev.duality.worker;

import org.jspecify.annotations.NullMarked;
