/** Playlists: plain files that put lessons, or parts of them, in an order, with notes for the speaker. */
@NullMarked
package dev.duality.ui.playlist;

import org.jspecify.annotations.NullMarked;
