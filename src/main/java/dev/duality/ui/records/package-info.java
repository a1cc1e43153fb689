/** Importing records from files and from the clipboard. */
@NullMarked
package dev.duality.ui.records;

import org.jspecify.annotations.NullMarked;
