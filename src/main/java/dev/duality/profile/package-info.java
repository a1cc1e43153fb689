/** What the app keeps for a user between runs: settings, progress and unsaved work. */
@NullMarked
package dev.duality.profile;

import org.jspecify.annotations.NullMarked;
