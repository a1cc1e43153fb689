package dev.duality.scene.parts;

import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.trace.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a still picture cannot tell of the step that leads to it. A view notes it while it draws. */
public final class Motion {
    /** More than this cannot be followed by eye in the few seconds that a step takes. */
    public static final int MOST_FLIGHTS = 48;

    private final List<Flight> flights = new ArrayList<>();
    private final Map<String, List<Card>> earlierLooks = new HashMap<>();
    private final Set<String> emptied = new HashSet<>();
    private final Set<String> wiped = new HashSet<>();
    private final List<Sweep> sweeps = new ArrayList<>();
    private final Set<Integer> pauses = new HashSet<>();
    private final Map<String, Integer> changers = new HashMap<>();
    private final Map<String, Integer> removers = new LinkedHashMap<>();
    private final Set<String> passing = new HashSet<>();
    private final Set<String> present = new HashSet<>();
    private final List<Arrow> arrows = new ArrayList<>();
    private Object arrangement = "";

    public void fly(Flight flight) {
        flights.add(flight);
    }

    public List<Flight> flights() {
        return flights.stream().sorted(Comparator.comparingInt(Flight::event)).toList();
    }

    /** Gives an event that moves no record some time of its own, in which its line is drawn. */
    public void pauseFor(int event) {
        if (event != Event.NONE) pauses.add(event);
    }

    public boolean pausesFor(int event) {
        return pauses.contains(event);
    }

    /** Says what changes a card that keeps its own event, as a clock closes a window. Otherwise it changes as the step opens. */
    public void changesWith(String key, int event) {
        changers.put(key, event);
    }

    public int changer(String key) {
        return changers.getOrDefault(key, Event.NONE);
    }

    /** Keeps the last picture's shapes whose keys start so, until an event takes them away. Otherwise they go as the step opens. */
    public void leavesWith(String start, int event) {
        if (event != Event.NONE) removers.put(start, event);
    }

    public int remover(String key) {
        return removers.entrySet().stream()
                .filter(entry -> key.startsWith(entry.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Event.NONE);
    }

    /** The card tells only of this step, as a miss or a deleted row does, and must not linger into the next. */
    public void onlyInThisStep(String key) {
        passing.add(key);
    }

    public boolean isOnlyInThisStep(String key) {
        return passing.contains(key);
    }

    /** The card is new to the picture, but what it shows was there before the step. */
    void wasThere(String key) {
        present.add(key);
    }

    public boolean wasThereBefore(String key) {
        return present.contains(key);
    }

    /** An arrow that shows from its own event until a later record takes the same way. */
    public record Arrow(Link link, int until) {}

    void passingArrow(Arrow arrow) {
        arrows.add(arrow);
    }

    public List<Arrow> passingArrows() {
        return arrows;
    }

    /** How a card looks from its event until a later one; with no event, from the step's opening. Given in order. */
    public void earlierLook(Card card) {
        earlierLooks.computeIfAbsent(card.key(), key -> new ArrayList<>()).add(card);
    }

    public List<Card> earlierLooks(String key) {
        return earlierLooks.getOrDefault(key, List.of());
    }

    /** What a card showed was lost as the step began, even if the step ends with it in its place again. */
    public void empty(String key) {
        emptied.add(key);
    }

    /** All that a group listed was lost as the step began. */
    public void wipe(String group) {
        wiped.add(group);
    }

    public boolean wiped(String group) {
        return wiped.contains(group);
    }

    public boolean emptied(String key) {
        return emptied.contains(key);
    }

    /** The stretch of a log that the cleaner passes over, and the cleaner's own gate, centred on an x of 0. */
    public record Sweep(Rect stretch, Card cleaner) {}

    public void sweep(Sweep pass) {
        sweeps.add(pass);
    }

    public List<Sweep> sweeps() {
        return sweeps;
    }

    /** Anything that differs between two stills whose boxes stand in different places. */
    public void arrange(Object described) {
        arrangement = described;
    }

    public boolean arrangedAs(Motion other) {
        return arrangement.equals(other.arrangement);
    }
}
