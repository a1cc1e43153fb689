package dev.duality.scene.parts;

import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.PressTarget.SelectEvent;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Router;
import dev.duality.scene.draw.Router.Port;
import dev.duality.scene.draw.Router.Side;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Fact.HasRecord;
import dev.duality.trace.Fact.LookedUp;
import dev.duality.trace.Fact.Removed;
import dev.duality.trace.Fact.Replayed;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.values.Write;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For a view with no pipes: each record flies to its card from the card of its nearest cause. */
public record CardFlights(PictureBuilder builder, StepSnapshot snapshot, RowSize size) {
    private static final int MOST_ARROWS = 12;

    /** With {@code arrows}, the way of the last record between two panels stays on show. */
    public void add(boolean arrows) {
        if (snapshot.events().isEmpty()) return;
        RecordCards records = new RecordCards(builder, snapshot, size);
        if (arrows) anchorLookups();
        Map<List<String>, Link> ways = new LinkedHashMap<>();
        List<Integer> events =
                List.copyOf(builder.anchoredFrom(snapshot.events().get(0).id()));
        for (int id : events.subList(Math.max(0, events.size() - Motion.MOST_FLIGHTS), events.size())) {
            Event event = snapshot.trace().event(id);
            Optional<Event> source = Lineage.causes(snapshot.trace(), id)
                    .skip(1)
                    // A changelog that is off stage gives no flight. From further back, the store would seem to read
                    // the input.
                    .limit(event.fact() instanceof Replayed ? 1 : Long.MAX_VALUE)
                    .filter(cause -> builder.cardOf(cause.id()).isPresent())
                    .findFirst();
            if (source.isEmpty() || staysPut(event)) continue;
            Card from = builder.cardOf(source.get().id()).orElseThrow();
            Card to = builder.cardOf(id).orElseThrow();
            Event carried = Flight.carried(snapshot.trace(), source.get().id(), event);
            if (from.group().equals(to.group()) || !(carried.fact() instanceof HasRecord)) continue;
            Card traveller = records.flying(String.valueOf(id), carried);
            Curve.Point start = landing(from, traveller, to.box().centre());
            Curve.Point end = landing(to, traveller, start);
            List<String> way = List.of(from.group(), to.group());
            if (arrows && (ways.size() < MOST_ARROWS || ways.containsKey(way))) {
                Link earlier = ways.put(
                        way,
                        Link.line("route/" + id, between(from, to), records.ink(carried.record()), 2, id)
                                .pointed());
                if (earlier != null) builder.motion().passingArrow(new Motion.Arrow(earlier, id));
            }
            builder.motion()
                    .fly(new Flight(
                            id,
                            source.get().id(),
                            to.group(),
                            List.of(new Flight.Leg(Route.of(Curve.straight(start, end)), traveller))));
        }
        ways.values().forEach(builder::add);
        if (!arrows) return;
        consumers(records);
        new FailureMarks(builder, snapshot).draw();
    }

    /** A join's record goes by way of the row that it finds. */
    private void anchorLookups() {
        snapshot.sample().stream()
                .filter(event ->
                        event.fact() instanceof LookedUp && event.record().value() != null)
                .forEach(lookup -> Lineage.rowsRead(snapshot.trace(), lookup).stream()
                        .flatMap(row -> builder.cardOf(row.id()).stream())
                        .findFirst()
                        .ifPresent(row -> builder.anchor(lookup.id(), row)));
    }

    /** A consumer lists the topic's own events, so no flight leads there, and only an arrow says where it reads. */
    private void consumers(RecordCards records) {
        Map<String, Link> ways = new LinkedHashMap<>();
        builder.cards()
                .filter(card ->
                        card.target() instanceof SelectEvent && card.group().startsWith("read-"))
                .forEach(read -> {
                    int changer = builder.motion().changer(read.key());
                    int event = changer == Event.NONE ? read.event() : changer;
                    builder.cardOf(read.event())
                            .filter(record -> snapshot.inThisStep(event)
                                    && !record.group().startsWith("read-"))
                            .ifPresent(record -> ways.put(
                                    read.group(),
                                    Link.line(
                                                    "route/" + read.group() + "/" + event,
                                                    between(record, read),
                                                    records.ink(snapshot.trace()
                                                            .event(read.event())
                                                            .record()),
                                                    2,
                                                    event)
                                            .broken()
                                            .pointed()));
                });
        ways.values().forEach(builder::add);
    }

    /** Whether an event changes a row where it lies, with no record coming to it. */
    public static boolean staysPut(Event event) {
        return event.fact() instanceof Removed
                || event.fact() instanceof Flushed
                || (event.fact() instanceof RowChanged row
                        && (row.write() == Write.ON_DISK
                                || row.write() == Write.EXPIRE
                                || row.write() == Write.RESTORE
                                || (row.write().removes() && row.due() >= 0)));
    }

    /**
     * Where a record leaves a card or lands on it. A wide row has its text at its start. At a gate the record keeps to the
     * side that faces {@code towards}, so that what the gate says stays in sight.
     */
    public static Curve.Point landing(Card card, Card traveller, Curve.Point towards) {
        Rect box = card.box();
        if (card.target() instanceof SelectEvent) {
            return new Curve.Point(
                    box.x() + Math.min(box.width(), traveller.box().width()) / 2, box.centreY());
        }
        return edge(box, towards);
    }

    /** The point of a box that is nearest to another point, a little inside it at the sides and outside it above or below. */
    public static Curve.Point edge(Rect box, Curve.Point towards) {
        return new Curve.Point(
                Math.max(box.x() + 4, Math.min(box.right() - 4, towards.x())),
                Math.max(box.y() - 6, Math.min(box.bottom() + 6, towards.y())));
    }

    private Route between(Card from, Card to) {
        Rect source = builder.panelOf(from);
        Rect target = builder.panelOf(to);
        List<Rect> obstacles = builder.obstacles(source, target);
        double leaves = from.box().centreX();
        double arrives = target.width() < 420
                ? target.centreX()
                : Math.max(
                        target.x() + 30, Math.min(target.right() - 30, to.box().centreX()));
        if (target.y() >= source.bottom()) {
            if (target.y() - source.bottom() < PictureBuilder.GUTTER - 2
                    && target.contains(source.centreX(), target.y())) {
                return Route.of(Curve.straight(source.centreX(), source.bottom(), source.centreX(), target.y()));
            }
            Route route = Router.between(
                    Port.of(leaves, source.bottom(), Side.BOTTOM), Port.of(arrives, target.y(), Side.TOP), obstacles);
            // Under a log of several partitions, it would seem to come from the lowest.
            return from.group().matches("log:.*/\\d+") && builder.hasPanel(nextPartition(from.group()))
                    ? route.extended(new Curve.Point(leaves, from.box().bottom()), route.end())
                    : route;
        }
        arrives = Math.max(target.x() + 20, Math.min(target.right() - 20, leaves));
        if (target.bottom() <= source.y() && (target.x() < source.right() || target.x() > source.right() + 50)) {
            return Router.between(
                    // Straight up where it can, or it would share its way with the arrow that came down.
                    Port.of(source.contains(arrives, source.centreY()) ? arrives : leaves, source.y(), Side.TOP),
                    Port.of(arrives, target.bottom(), Side.BOTTOM),
                    obstacles);
        }
        boolean right = target.x() >= source.right();
        Port start = Port.of(right ? source.right() : source.x(), from.box().centreY(), right ? Side.RIGHT : Side.LEFT);
        Port end = Port.of(right ? target.x() : target.right(), to.box().centreY(), right ? Side.LEFT : Side.RIGHT);
        return Math.abs(end.point().x() - start.point().x()) < 50
                ? Route.of(Curve.level(start.point(), end.point()))
                : Router.between(start, end, obstacles);
    }

    private static String nextPartition(String group) {
        int cut = group.lastIndexOf('/') + 1;
        return group.substring(0, cut) + (Integer.parseInt(group.substring(cut)) + 1);
    }
}
