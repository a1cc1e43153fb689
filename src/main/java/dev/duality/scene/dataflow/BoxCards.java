package dev.duality.scene.dataflow;

import static java.util.Objects.requireNonNull;

import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.gates.GateCards;
import dev.duality.scene.parts.CacheGauge;
import dev.duality.scene.parts.ListBox;
import dev.duality.scene.parts.Listing;
import dev.duality.scene.parts.NearbySteps;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RecordCards;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.Entered;
import dev.duality.trace.Fact.Replayed;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.Plan.TopicInfo;
import dev.duality.trace.values.SerializedKey.Placement;
import dev.duality.trace.words.DisplayText;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws the tapes, gates, grids and trays with what they hold, and the pipes between them. */
final class BoxCards {
    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final FloorPlan floor;
    private final Graph graph;
    private final Needs needs;
    private final Contents contents;
    private final Set<Spot> drawn = new HashSet<>();

    BoxCards(PictureBuilder builder, StepSnapshot snapshot, FloorPlan floor, Spots spots) {
        this.builder = builder;
        this.snapshot = snapshot;
        this.floor = floor;
        graph = spots.graph();
        needs = floor.arrangement.needs();
        contents = new Contents(spots, snapshot, needs.timed());
    }

    void draw() {
        GateCards gates = new GateCards(builder, snapshot, graph.gates);
        floor.rects().forEach((spot, rect) -> {
            if (spot.box().kind() == Box.Kind.GATE) {
                gates.draw(spot.group(), graph.gate(spot.box()), graph.tasks(spot, snapshot.state())::contains, rect);
                drawn.add(spot);
                new PunctuatorClock(builder, snapshot, floor)
                        .draw(spot, graph.gate(spot.box()), graph.tasks(spot, snapshot.state()));
            } else {
                list(spot, rect);
            }
        });
        floor.comparisons.forEach((table, rect) ->
                new GlobalColumn(graph, needs).drawComparison(builder, snapshot, contents.listings, table, rect));
        floor.rects().keySet().stream().filter(drawn::contains).forEach(this::pipes);
    }

    private void list(Spot spot, Rect rect) {
        Box box = spot.box();
        Listing listing = contents.of(spot);
        if ((box.tray() && listing.size() == 0) || (box.kind() == Box.Kind.CHANGELOG && !concerned(spot))) return;
        // The input has grown, and Kafka has not let the changelog follow.
        if (box.kind() == Box.Kind.CHANGELOG
                && spot.lane()
                        >= graph.plan
                                .topic(requireNonNull(
                                        graph.plan.store(box.subject()).changelog()))
                                .partitions()) {
            builder.write(
                    "missing/" + spot.group(),
                    "",
                    rect,
                    line -> line.centred("✗ no changelog", TextStyle.SMALL_BOLD, builder.colours.bad()));
            return;
        }
        drawn.add(spot);
        if (FlatTape.is(box, rect.height())) {
            partitionChoice(
                    spot,
                    FlatTape.draw(
                            builder, snapshot, spot.group(), Contents.title(graph, box), rect, listing, needs.of(box)));
            return;
        }
        Rect inside = box.tray()
                ? rect
                : builder.titled(
                        spot.group(),
                        rect,
                        Contents.title(graph, box),
                        RowSize.SMALL.title(),
                        notes(spot, listing, rect),
                        List.of());
        new ListBox(builder, snapshot, Contents.kind(graph, box), RowSize.SMALL)
                .draw(spot.group(), inside, listing, needs.of(box).column(), contents.listings);
        if (box.kind() == Box.Kind.CACHE) {
            CacheGauge.draw(builder, snapshot, spot.group(), graph.tasks(spot, snapshot.state()), inside);
        }
        if (box.kind() == Box.Kind.TOPIC) {
            partitionChoice(spot, inside.inset(2, inside.height() - ListBox.OPEN_END + 2, 0));
        }
    }

    private boolean concerned(Spot changelog) {
        String store = changelog.box().subject();
        return Survey.namedByLesson(graph.plan.store(store), snapshot.options())
                || snapshot.happened(fact -> fact instanceof Replayed replay
                                && replay.store().equals(store)
                                && graph.laneOf(replay.task().partition()) == changelog.lane())
                        .findAny()
                        .isPresent();
    }

    private List<String> notes(Spot spot, Listing listing, Rect rect) {
        Box box = spot.box();
        String noun = Contents.noun(graph, box);
        if (box.kind() == Box.Kind.CACHE) return CacheGauge.notes(snapshot, graph.tasks(spot, snapshot.state()));
        if (box.kind() == Box.Kind.STORE && graph.global(box)) {
            return List.of("copy on instance " + spot.lane(), "instance " + spot.lane());
        }
        boolean cut = !box.tape()
                && (listing.size() > needs.of(box).rows() || needs.height(box, listing.size()) > rect.height() + 0.5);
        return cut ? List.of(Wording.count(listing.count(), "row"), String.valueOf(listing.count())) : List.of(noun);
    }

    /** Says in a tape's open end why this step's record went to this partition. */
    private void partitionChoice(Spot spot, Rect end) {
        TopicInfo topic = graph.plan.topic(spot.box().subject());
        if (topic.partitions() == 1) return;
        snapshot.happened(fact -> fact instanceof Appended record
                        && record.topic().equals(topic.name())
                        && (graph.global(spot.box()) || graph.laneOf(record.partition()) == spot.lane()))
                .reduce((first, last) -> last)
                .ifPresent(event -> {
                    Appended record = (Appended) event.fact();
                    String result = ") % " + topic.partitions() + " = " + record.partition();
                    String key = DisplayText.key(record.record().key());
                    List<String> wordings =
                            switch (record.key().placement()) {
                                case MURMUR2 ->
                                    Stream.of("murmur2(" + key, "hash(" + key, "hash(key")
                                            // Its name matters only beside another hash.
                                            .skip(otherHashes() ? 0 : 1)
                                            .map(call -> call + result)
                                            .toList();
                                case CRC32 -> List.of("crc32(" + key + result, "crc32(key" + result);
                                case CHOSEN ->
                                    List.of(record.record().key() == null ? "no key to hash" : "not by the key's hash");
                            };
                    TextStyle style = TextStyle.SMALL_BOLD;
                    int ink = new RecordCards(builder, snapshot, RowSize.SMALL).ink(record.record());

                    wordings.stream()
                            .filter(words -> builder.width(words, style) <= end.width())
                            .findFirst()
                            .ifPresent(words -> builder.write(
                                    "hash/" + event.id(),
                                    "",
                                    end,
                                    event.id(),
                                    line -> line.centred(words, style, ink)));
                });
    }

    private boolean otherHashes() {
        return new NearbySteps(snapshot.nearby().first(), snapshot.step())
                .events(snapshot.trace())
                .anyMatch(event ->
                        event.fact() instanceof Appended record && record.key().placement() == Placement.CRC32);
    }

    private void pipes(Spot spot) {
        floor.parent(spot).ifPresent(parent -> {
            Link stalk = pipe(parent, spot);
            builder.add(spot.box().tray() ? stalk.broken() : stalk);
        });
        targets(spot)
                .filter(drawn::contains)
                .forEach(target -> builder.add(pipe(spot, target).pointed()));
        if (spot.box().kind() == Box.Kind.GATE) failedWrite(spot);
    }

    /** A sink has no gate to turn red, so its pipe does. */
    private void failedWrite(Spot gate) {
        NodeInfo sink = snapshot.state()
                .failure()
                .map(failure -> graph.plan.nodes().get(failure.node()))
                .orElse(null);
        if (sink == null
                || sink.role() != Role.SINK
                || graph.gates.parents(sink).stream()
                        .noneMatch(parent -> graph.gate(gate.box()).has(parent.name()))) {
            return;
        }
        int entry = snapshot.happened(fact -> fact instanceof Entered at
                        && at.node().equals(sink.name())
                        && graph.laneOf(at.task().partition()) == gate.lane())
                .mapToInt(Event::id)
                .max()
                .orElse(Event.NONE);
        if (entry == Event.NONE) return;
        for (String name : sink.topics()) {
            Spot topic = new Spot(Box.topic(name), gate.lane() % graph.copies(Box.topic(name)));
            if (!drawn.contains(topic)) continue;
            String key = "failure/" + topic.group();
            builder.motion().pauseFor(entry);
            builder.add(Link.line(key, floor.route(gate, topic), builder.colours.bad(), 3, entry)
                    .broken());
            builder.label(
                    key + "/name",
                    "✗ cannot be written",
                    builder.colours.bad(),
                    Stream.of(
                            floor.rect(topic).inset(0, PictureBuilder.TITLE, 0).centre()),
                    floor.arrangement.room(),
                    entry);
        }
    }

    private Link pipe(Spot from, Spot to) {
        return Link.line(
                "pipe/" + from.group() + ">" + to.group(),
                floor.route(from, to),
                Palette.translucent(builder.colours.muted(), 0.5),
                2,
                Event.NONE);
    }

    /** At rest a pipe stays in its lane, unless the topic that it fills has no such partition, or no other writer. */
    private Stream<Spot> targets(Spot spot) {
        Box box = spot.box();
        if (graph.global(box)) {
            Stream<Spot> copies = graph.holdings(box).stream()
                    .flatMap(store -> snapshot.state().instances().stream().map(instance -> new Spot(store, instance)));
            return Stream.concat(copies, graph.next(box).stream().map(target -> new Spot(target, 0)));
        }
        Columns columns = floor.arrangement.lane().columns;
        Stream<Box> intoGlobal = graph.next(graph.owner(box)).stream()
                .filter(target ->
                        graph.global(target) && columns.exit(graph.owner(box)).equals(box));
        return Stream.concat(columns.next(box).stream(), intoGlobal)
                .flatMap(target -> IntStream.range(0, graph.copies(target))
                        .filter(lane ->
                                lane == spot.lane() % graph.copies(target) || (target.tape() && graph.copies(box) == 1))
                        .mapToObj(lane -> new Spot(target, lane)));
    }
}
