package dev.duality.scene.dataflow;

import static java.util.Objects.requireNonNull;

import dev.duality.scene.parts.ListBox;
import dev.duality.scene.parts.Listing;
import dev.duality.scene.parts.Listings;
import dev.duality.scene.parts.Row;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.AtNode;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.RunState;
import dev.duality.trace.TaskRef;
import dev.duality.trace.words.DisplayText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What each spot lists after one step, and what it is called. */
final class Contents {
    private final Spots spots;
    private final Graph graph;
    private final RunState state;
    final Listings listings;

    Contents(Spots spots, StepSnapshot snapshot, boolean timed) {
        this.spots = spots;
        graph = spots.graph();
        state = snapshot.state();
        listings = new Listings(snapshot, timed);
    }

    static ListBox.Kind kind(Graph graph, Box box) {
        if (box.tape()) return ListBox.Kind.TAPE;
        if (box.tray()) return ListBox.Kind.TRAY;
        if (box.kind() == Box.Kind.GHOST) return ListBox.Kind.GHOST;
        return box.kind() == Box.Kind.CACHE || graph.waits(box) ? ListBox.Kind.WAITING : ListBox.Kind.GRID;
    }

    Listing of(Spot spot) {
        Box box = spot.box();
        return switch (box.kind()) {
            case TOPIC -> tape(box.subject(), spot);
            case CHANGELOG ->
                tape(requireNonNull(graph.plan.store(box.subject()).changelog()), spot);
            case STORE -> store(graph.plan.store(box.subject()), graph.tasks(spot, state));
            case CACHE -> listings.cache(box.subject(), graph.tasks(spot, state));
            case GHOST -> listings.unstored(graph.gate(box).exit().name(), graph.tasks(spot, state));
            case TRAY, TOPIC_TRAY -> listings.drops(drops(spot));
            case GATE -> throw new IllegalArgumentException("a gate lists nothing");
        };
    }

    /** Where several tasks share a grid, a row says whose it is, or a miss would seem to pass over it. */
    private Listing store(StoreInfo store, List<TaskRef> tasks) {
        Listing listing = listings.storeWithMisses(store, tasks);
        if (tasks.size() == 1 || !graph.folding.lanesMerged()) return listing;
        return listing.mapped(row -> {
            Fact fact = row.event().fact();
            TaskRef task = fact instanceof InStore held ? held.task() : ((AtNode) fact).task();
            return row.remarks().isEmpty() ? row.remarking(Row.Tone.QUIET, "task " + task, task.toString()) : row;
        });
    }

    private Listing tape(String topic, Spot spot) {
        return graph.oneLane || graph.global(spot.box())
                ? listings.topic(topic)
                : listings.partition(topic, spot.lane());
    }

    private List<List<Event>> drops(Spot spot) {
        List<List<Event>> drops = new ArrayList<>();
        List<TaskRef> tasks = graph.tasks(spot, state);
        Collection<NodeInfo> nodes = spot.box().kind() == Box.Kind.TRAY
                ? graph.gate(spot.box()).nodes()
                : graph.plan.nodes().values();
        for (NodeInfo node : nodes) {
            if (spots.tray(node).equals(Optional.of(spot.box()))) {
                tasks.forEach(task -> drops.add(state.drops(task, node.name())));
            }
        }
        if (spot.box().kind() == Box.Kind.TOPIC_TRAY && spot.lane() == 0) {
            drops.add(state.refusals(spot.box().subject()));
        }
        return drops;
    }

    static String title(Graph graph, Box box) {
        return switch (box.kind()) {
            case TOPIC -> DisplayText.topic(graph.plan, box.subject());
            case STORE -> storeTitle(graph.plan, graph.plan.store(box.subject()));
            case CACHE -> "cache";
            case GHOST -> "table";
            case CHANGELOG -> "changelog";
            case TRAY, TOPIC_TRAY, GATE -> "";
        };
    }

    /** A store hangs by its gate, so a name that Kafka made up would add nothing. */
    private static String storeTitle(Plan plan, StoreInfo store) {
        if (store.kind() == StoreKind.UNMATCHED) return "unmatched";
        if (store.kind() == StoreKind.BUFFER) return "held back";
        return switch (store.purpose()) {
            case LEFT_SIDE -> "left side";
            case RIGHT_SIDE -> "right side";
            case SUBSCRIPTIONS -> "subscribers";
            default -> store.generatedName() ? "store" : DisplayText.store(plan, store.name());
        };
    }

    /** What kind of thing it is, for a reader who does not yet know the shapes. */
    static String noun(Graph graph, Box box) {
        if (box.tape()) return "topic";
        if (box.kind() == Box.Kind.STORE && graph.plan.store(box.subject()).kind() == StoreKind.OPAQUE) {
            return "cannot be listed";
        }
        if (box.kind() == Box.Kind.GHOST) return "not stored";
        if (box.kind() == Box.Kind.CACHE) return "100% full";
        if (graph.waits(box)) return "";
        Box owner = graph.owner(box);
        return owner.kind() == Box.Kind.GATE && !graph.table(owner).contains(box) ? "store" : "table";
    }
}
