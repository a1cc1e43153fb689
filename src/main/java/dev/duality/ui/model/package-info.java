/** The window's states, with no nodes in them: the document, the run and the playhead. All live on the FX thread. */
@NullMarked
package dev.duality.ui.model;

import org.jspecify.annotations.NullMarked;
