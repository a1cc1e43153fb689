package dev.duality.scene.panels;

import dev.duality.lesson.staging.Panel;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.gates.Gate;
import dev.duality.scene.gates.GateCards;
import dev.duality.scene.gates.Gates;
import dev.duality.scene.parts.CacheGauge;
import dev.duality.scene.parts.ListBox;
import dev.duality.scene.parts.Listing;
import dev.duality.scene.parts.Listings;
import dev.duality.scene.parts.PanelCatalog;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StageButtons;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.ApplicationReset;
import dev.duality.trace.Fact.Restoring;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.RunState;
import dev.duality.trace.TaskRef;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws panels that list records or rows from top to bottom, each under the gate that fills it. */
public final class ListPanels {
    /** A gate with the gap under it. */
    public static final double GATE = GateCards.FLAT + 16;

    private static final double WIDEST_GATE = 300;
    private static final double NARROWEST_PAIRED = 200;
    /** What a pair of gates leaves free on its left, where an instance has its name. */
    private static final double PAIR_INDENT = 76;

    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final Listings listings;
    private final Gates gates;
    private final GateCards gateCards;
    private final Map<String, Gate> gateByPanel = new HashMap<>();
    private final Set<String> paired = new HashSet<>();

    public ListPanels(PictureBuilder builder, StepSnapshot snapshot, List<Panel> panels) {
        this.builder = builder;
        this.snapshot = snapshot;
        listings = new Listings(snapshot, true);
        gates = new Gates(snapshot.plan(), PanelCatalog.showsMessages(panels, snapshot.plan()), true);
        gateCards = new GateCards(builder, snapshot, gates);
        for (Panel panel : panels) {
            gate(panel)
                    .filter(gate -> !gateByPanel.containsValue(gate))
                    .ifPresent(gate -> gateByPanel.put(panel.id(), gate));
        }
    }

    private Optional<Gate> gate(Panel panel) {
        return switch (panel.kind()) {
            case STORE, CACHE -> gates.writerOf(panel.subject());
            case TOPIC -> gates.before(panel.subject());
            case LOG, STREAM, TABLE, CHANGES, READ_UNCOMMITTED, READ_COMMITTED, STANDBY -> Optional.empty();
        };
    }

    /** The room to leave for gates above a row of panels. */
    public double gateRoom(List<Panel> row) {
        return row.stream().anyMatch(panel -> gateByPanel.containsKey(panel.id())) ? GATE : 0;
    }

    public static RowSize sizeFor(Rect box) {
        return box.width() >= 230 && box.height() >= 190 ? RowSize.MEDIUM : RowSize.SMALL;
    }

    /** {@code tasks} picks whose rows a store shows, and {@code suffix} tells this copy of the panel from others. */
    public void draw(Panel panel, Rect box, RowSize size, Predicate<TaskRef> tasks, String suffix) {
        String group = panel.id() + suffix;
        Gate gate = gateByPanel.get(panel.id());
        if (gate != null) {
            Optional<Gate> before = gates.statelessBefore(gate)
                    .filter(other -> box.width() >= 2 * NARROWEST_PAIRED
                            && !gateByPanel.containsValue(other)
                            && paired.add(other.number() + suffix));
            double pair = Math.min(2 * WIDEST_GATE, box.width() - PAIR_INDENT);
            Rect first = new Rect(box.x() + PAIR_INDENT, box.y() - GATE, Math.floor(pair * 0.58), GateCards.FLAT);
            Rect place = before.isPresent()
                    ? new Rect(first.right() + 24, first.y(), pair - first.width() - 24, GateCards.FLAT)
                    : Rect.around(box.centreX(), first.centreY(), Math.min(WIDEST_GATE, box.width()), GateCards.FLAT);
            before.ifPresent(other -> {
                gateCards.draw("gate:" + other.number() + suffix, other, tasks, first);
                builder.add(Link.line(
                                "pipe/" + group,
                                Route.of(Curve.straight(first.right(), first.centreY(), place.x(), place.centreY())),
                                Palette.translucent(builder.colours.muted(), 0.5),
                                2,
                                Event.NONE)
                        .pointed());
            });
            gateCards.draw("gate:" + gate.number() + suffix, gate, tasks, place);
            builder.add(Link.line(
                    "stalk/" + group,
                    Route.of(Curve.straight(place.centreX(), place.bottom(), place.centreX(), box.y())),
                    Palette.translucent(builder.colours.muted(), 0.5),
                    2,
                    Event.NONE));
        }
        List<TaskRef> holders = holders(panel).stream().filter(tasks).toList();
        Listing listing = listing(listings, snapshot.state(), panel, holders);
        ListBox.Kind kind = kind(panel);
        Rect inside = builder.titled(
                group,
                box,
                PanelCatalog.title(panel, snapshot.plan()),
                size.title(),
                notes(panel, listing, holders),
                buttons(panel));
        if (panel.kind() == Panel.Kind.STORE
                && snapshot.plan().store(panel.subject()).generatedName()) {
            inside = GeneratedName.draw(builder, snapshot, group, panel.subject(), inside);
        }
        ListBox list = new ListBox(builder, snapshot, kind, size);
        StepSnapshot end =
                StepSnapshot.sampled(snapshot.trace(), snapshot.nearby().last(), snapshot.options());
        Listing fullest = listing(new Listings(end, true), end.state(), panel, holders);
        double column = list.columnWidth(Stream.concat(listing.sample().stream(), fullest.sample().stream())
                .toList());
        Rect frame = panel.kind() == Panel.Kind.CACHE ? inside.inset(0, 0, 6) : inside;
        list.draw(
                group,
                frame,
                listing,
                kind.grid() ? Math.max(column, Math.min(110, Math.floor(box.width() * 0.28))) : column,
                listings);
        if (panel.kind() == Panel.Kind.CACHE) CacheGauge.draw(builder, snapshot, group, holders, frame);
    }

    public List<TaskRef> holders(Panel panel) {
        return switch (panel.kind()) {
            case STORE, CACHE -> snapshot.state().tasksHolding(snapshot.plan().store(panel.subject()));
            case TABLE ->
                IntStream.range(0, snapshot.plan().topic(panel.subject()).partitions())
                        .<TaskRef>mapToObj(partition -> new TaskRef.Reader(panel.subject(), partition))
                        .toList();
            case STANDBY ->
                snapshot.state().standbys().stream()
                        .filter(standby -> standby.task().subtopology()
                                == snapshot.plan().store(panel.subject()).subtopology())
                        .<TaskRef>map(standby -> standby)
                        .toList();
            case LOG, TOPIC, STREAM, CHANGES, READ_UNCOMMITTED, READ_COMMITTED -> List.of();
        };
    }

    private static Listing listing(Listings from, RunState state, Panel panel, List<TaskRef> holders) {
        return switch (panel.kind()) {
            case STREAM -> from.readings(state.stream(panel.subject()));
            case CHANGES -> from.readings(state.changes(panel.subject()));
            case LOG, TOPIC -> from.topic(panel.subject());
            case TABLE -> from.storeWithVerbs(TaskRef.Reader.storeOf(panel.subject()), holders);
            case READ_UNCOMMITTED, READ_COMMITTED ->
                from.consumed(panel.subject(), panel.kind() == Panel.Kind.READ_COMMITTED);
            case STANDBY -> from.storeWithVerbs(TaskRef.Standby.storeOf(panel.subject()), holders);
            case CACHE -> from.cache(panel.subject(), holders);
            case STORE -> from.storeWithVerbs(panel.subject(), holders);
        };
    }

    private ListBox.Kind kind(Panel panel) {
        return switch (panel.kind()) {
            case STREAM, CHANGES, LOG, TOPIC, READ_UNCOMMITTED, READ_COMMITTED -> ListBox.Kind.TAPE;
            case TABLE, STANDBY -> ListBox.Kind.GRID;
            case CACHE -> ListBox.Kind.WAITING;
            case STORE ->
                EnumSet.of(StoreKind.BUFFER, StoreKind.UNMATCHED)
                                .contains(snapshot.plan().store(panel.subject()).kind())
                        ? ListBox.Kind.WAITING
                        : ListBox.Kind.GRID;
        };
    }

    private List<PictureBuilder.Button> buttons(Panel panel) {
        if (panel.kind() == Panel.Kind.TOPIC) return StageButtons.ofTopic(snapshot, panel.subject(), false);
        return panel.kind() == Panel.Kind.CACHE ? StageButtons.ofCache(snapshot) : List.of();
    }

    private List<String> notes(Panel panel, Listing listing, List<TaskRef> holders) {
        String noun =
                switch (panel.kind()) {
                    case STREAM -> "event";
                    case CHANGES -> "change";
                    case LOG, TOPIC, READ_UNCOMMITTED, READ_COMMITTED -> "record";
                    case TABLE, STORE, CACHE, STANDBY -> "row";
                };
        List<String> count = List.of(Wording.count(listing.count(), noun), String.valueOf(listing.count()));
        if (panel.kind() == Panel.Kind.CACHE) return CacheGauge.notes(snapshot, holders);
        if (panel.kind() != Panel.Kind.STORE) return count;
        StoreInfo store = snapshot.plan().store(panel.subject());
        if (store.kind() == StoreKind.OPAQUE) return List.of("its rows cannot be listed", "not listed");
        List<Restoring> restores = Event.facts(snapshot.events(), Restoring.class)
                .filter(restore -> restore.store().equals(store.name()) && holders.contains(restore.task()))
                .toList();
        if (restores.isEmpty()
                || snapshot.happened(ApplicationReset.class::isInstance)
                        .findAny()
                        .isPresent()) {
            return count;
        }
        int read = restores.stream().mapToInt(Restoring::records).sum();
        return store.changelog() == null
                ? List.of("nothing to restore from", "no changelog")
                : List.of(Wording.count(read, "record") + " read", read + " read");
    }
}
