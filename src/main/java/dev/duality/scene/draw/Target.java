package dev.duality.scene.draw;

import dev.duality.lesson.Action;
import java.util.List;

/** What pressing a card does. */
public sealed interface Target {
    /** Selects an event, to show its causes and effects. */
    record Pick(int event) implements Target {}

    /** Adds a step of the user's own: the only one, or one from a menu. */
    record Offer(List<Action> actions) implements Target {}
}
