package dev.duality.scene.time;

import dev.duality.lesson.DropReason;
import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.Rows;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.AtNode;
import dev.duality.trace.Fact.Dropped;
import dev.duality.trace.Fact.Fetched;
import dev.duality.trace.Fact.Forwarded;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.Late;
import dev.duality.trace.Fact.LookedUp;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.Trace;
import dev.duality.trace.causes.JoinPartners;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.findings.DropFindings;
import dev.duality.trace.findings.FetchMisses;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.Write;
import dev.duality.trace.words.DisplayText;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What became of a band's records, drawn between their lanes: matches, near misses, lookups and drops. */
final class TimeLinks {
    private static final int MOST_RESULTS = 30;
    private static final int MOST_DROPS = 20;
    private static final int MOST_ASKING = 4;
    /** A line of this length passes other records, so its label says whose it is. */
    private static final double LONG_LINE = 200;

    private final TimeCanvas canvas;
    private final Band band;
    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final Palette colours;
    private final Set<Set<String>> joined = new HashSet<>();
    private final Set<String> results = new HashSet<>();

    TimeLinks(TimeCanvas canvas, Band band) {
        this.canvas = canvas;
        this.band = band;
        builder = canvas.builder();
        snapshot = canvas.snapshot();
        colours = builder.colours;
    }

    private List<Event> latest(int most, Predicate<Fact> which) {
        List<Event> all = canvas.past(fact ->
                        (fact instanceof AtNode at ? at.task() : fact instanceof InStore row ? row.task() : band.task)
                                        .equals(band.task)
                                && which.test(fact))
                .toList();
        return all.subList(Math.max(0, all.size() - most), all.size());
    }

    void draw() {
        latest(
                        MOST_RESULTS,
                        fact -> fact instanceof Forwarded forward
                                && snapshot.plan().node(forward.node()).role().joins())
                .forEach(this::result);
        for (Event asking : latest(MOST_ASKING, fact -> fact instanceof Fetched || fact instanceof LookedUp)) {
            if (!snapshot.inThisStep(asking.id())) continue;
            if (asking.fact() instanceof LookedUp lookup) {
                lookup(asking, lookup);
            } else {
                misses(asking);
            }
        }
        latest(MOST_ASKING, Appended.class::isInstance).stream()
                .filter(record -> snapshot.inThisStep(record.id()))
                .forEach(this::origin);
        List<Event> drops = new ArrayList<>(latest(
                MOST_DROPS,
                fact -> fact instanceof Late
                        || (fact instanceof Dropped drop
                                && drop.reason() != DropReason.WINDOW_CLOSED
                                // A window's result that is dropped further on is not the record that was counted.
                                && drop.record().window() == null
                                && inView(snapshot.plan().node(drop.node())))
                        || (fact instanceof RowChanged row && row.write() == Write.TOO_OLD)));
        Collections.reverse(drops);
        Set<String> marked = new HashSet<>();
        drops.forEach(drop -> canvas.arrivalCard(drop.id())
                // One that another operator has joined keeps no mark of a miss, which would contradict its result.
                .filter(card -> !(drop.fact() instanceof Dropped miss
                        && miss.reason() == DropReason.NO_MATCH
                        && results.contains(card.key())))
                .filter(card -> marked.add(card.key()))
                .ifPresent(card -> dropped(drop, card)));
    }

    /** Ties the two records that Kafka joined to each other, and the later one to the result. */
    private void result(Event result) {
        Trace trace = snapshot.trace();
        boolean fresh = snapshot.inThisStep(result.id());
        Optional<Card> output = Lineage.continuations(trace, result.id(), snapshot.state()).stream()
                .filter(event -> event.fact() instanceof Appended)
                .flatMap(event -> builder.cardOf(event.id()).stream())
                .findFirst();
        Optional<Card> asker = canvas.arrivalCard(result.id());
        if (asker.isEmpty()) return;
        results.add(asker.get().key());
        boolean windowed = snapshot.plan().nodeOf(result).role() == Role.WINDOW_JOIN;
        JoinPartners.rows(trace, result).stream()
                .filter(any -> windowed)
                .findFirst()
                .flatMap(row -> canvas.arrivalCard(row.id()))
                .filter(partner -> !partner.equals(asker.get()))
                .ifPresent(partner -> {
                    joined.add(Set.of(partner.key(), asker.get().key()));
                    if (fresh) builder.motion().pauseFor(result.id());
                    builder.add(Link.line(
                            "match/" + result.id() + fresh,
                            between(partner, asker.get()),
                            fresh ? colours.good() : Palette.translucent(colours.good(), 0.55),
                            fresh ? 3 : 1.3,
                            fresh ? result.id() : Event.NONE));
                });
        if (output.isEmpty() || !fresh) return;
        int ink = canvas.records().ink(result.record());

        Rect from = asker.get().box();
        Rect to = output.get().box();
        // Two joins' results lie under each other, and one straight line through both would read as a chain.
        boolean aside = trace.event(result.cause()).fact() instanceof LookedUp lookup
                ? !lookup.asOf()
                : passesARecord(from, to);
        Route route = aside && to.x() - 40 > canvas.axis().left()
                ? Route.of(Curve.bowed(from.x(), from.centreY(), to.x() - 2, to.centreY(), -60, 0))
                : between(asker.get(), output.get());
        builder.add(
                Link.line("result/" + result.id(), route, ink, 2.4, output.get().event())
                        .pointed());
        if (windowed
                && ((Forwarded) result.fact()).released()
                && trace.event(result.cause()).fact() instanceof RowChanged row) {
            String words = "no partner by " + Times.time(row.due());
            canvas.label(
                    "result/" + result.id() + "/name",
                    words,
                    ink,
                    to.centreX()
                            + (aside ? 1 : -1) * ((to.width() + builder.width(words, TextStyle.SMALL_BOLD)) / 2 + 10),
                    List.of(to.centreY(), to.y() - 10, to.bottom() + 10),
                    band.box(),
                    output.get().event());
        }
    }

    /** A line straight down behind another record would seem to join with it. */
    private boolean passesARecord(Rect from, Rect to) {
        return to.y() > from.bottom() + 8
                && !builder.free(new Rect(to.centreX() - 12, from.bottom() + 4, 24, to.y() - from.bottom() - 8));
    }

    /** Ties a record to the window or buffer that it came out of, or to the one that was repartitioned into it. */
    private void origin(Event output) {
        Optional<Card> to =
                builder.cardOf(output.id()).filter(card -> card.group().endsWith("/" + band.task));
        Optional<Event> row = Lineage.causes(snapshot.trace(), output.id())
                .skip(1)
                .takeWhile(cause -> !(cause.fact() instanceof Appended))
                .filter(cause -> cause.fact() instanceof InStore)
                .findFirst();
        Optional<Rect> lane = row.flatMap(held -> band.storeLane(((InStore) held.fact()).store()));
        if (to.isPresent()
                && output.fact() instanceof Appended record
                && snapshot.plan().topic(record.topic()).kind() == TopicKind.REPARTITION) {
            canvas.arrivalCard(output.cause())
                    .ifPresent(from -> builder.add(Link.line(
                                    "rekeyed/" + output.id(),
                                    between(from, to.get()),
                                    canvas.records().ink(output.record()),
                                    2,
                                    output.id())
                            .pointed()));
        }
        if (to.isEmpty() || lane.isEmpty()) return;
        double top = builder.cardOf(row.get().id())
                .map(card -> card.box().bottom())
                .orElse(lane.get().bottom() - 4);
        double x = canvas.x(to.get());
        builder.add(Link.line(
                        "result/" + output.id(),
                        Route.of(Curve.straight(x, top, x, to.get().box().y())),
                        canvas.records().ink(output.record()),
                        2.4,
                        output.id())
                .pointed());
    }

    private void misses(Event fetch) {
        canvas.arrivalCard(fetch.id())
                .ifPresent(asker -> JoinPartners.missed(snapshot.trace(), fetch).stream()
                        .limit(2)
                        .forEach(row -> canvas.arrivalCard(row.id()).ifPresent(partner -> {
                            if (partner.equals(asker) || joined.contains(Set.of(partner.key(), asker.key()))) return;
                            String key = "miss/" + fetch.id() + "/" + row.id();
                            Route route = between(partner, asker);
                            builder.add(Link.line(key, route, colours.bad(), 1.5, fetch.id())
                                    .broken());
                            labelOn(
                                    route,
                                    asker.box(),
                                    key + "/name",
                                    "✗ " + (route.length() > LONG_LINE ? brief(row.record()) + ": " : "")
                                            + new FetchMisses(snapshot.trace())
                                                    .of(fetch, row)
                                                    .label(),
                                    colours.bad(),
                                    fetch.id());
                        })));
    }

    private static String brief(RecordText record) {
        return Wording.shortened(DisplayText.value(record.value()), 14);
    }

    /** Beside the record that asks, or else near it, or the label would seem to be about one that the line passes. */
    private void labelOn(Route route, Rect asker, String key, String words, int colour, int event) {
        double beside = builder.width(words, TextStyle.SMALL_BOLD) / 2 + 10;
        Curve.Point away = new Curve.Point(
                route.start().x() < asker.centreX() ? asker.right() + beside : asker.x() - beside, asker.centreY());
        if (route.length() > LONG_LINE
                && builder.label(
                        key,
                        words,
                        colour,
                        Stream.of(away),
                        new Rect(
                                canvas.axis().left(),
                                asker.y() - 8,
                                canvas.axis().right() - canvas.axis().left(),
                                asker.height() + 16),
                        event)) {
            return;
        }

        Curve.Point middle = route.upTo(route.length() > LONG_LINE ? 0.7 : 0.5).end();
        canvas.label(
                key,
                words,
                colour,
                middle.x(),
                DoubleStream.of(0, -10, 10, -24, 24)
                        .mapToObj(off -> middle.y() + off)
                        .toList(),
                band.box(),
                event);
    }

    /** A lookup as of a time points straight at that time. One in a plain table has no time, and swings aside. */
    private void lookup(Event event, LookedUp lookup) {
        Optional<Rect> lane = band.storeLane(lookup.store());
        Optional<Card> asker = canvas.arrivalCard(event.id());
        if (lane.isEmpty()
                || asker.isEmpty()
                || !canvas.axis().shows(lookup.record().timestamp())) {
            return;
        }
        boolean found = lookup.record().value() != null;
        int colour = found ? colours.good() : colours.bad();
        Optional<Card> row = Lineage.rowsRead(snapshot.trace(), event).stream()
                .flatMap(read -> builder.cardOf(read.id()).stream())
                .findFirst()
                .filter(any -> found);
        Rect target = row.map(Card::box).orElse(lane.get().withHeight(RowSize.SMALL.height()));
        Rect from = asker.get().box();
        boolean up = target.y() < from.y();
        double x = canvas.axis().x(lookup.record().timestamp());
        double aside = lookup.asOf() ? 0 : x + 110 < canvas.axis().right() ? 96 : -96;
        double end = up ? target.bottom() : target.y();
        builder.motion().pauseFor(event.id());
        builder.add(Link.line(
                        "lookup/" + event.id(),
                        lookup.asOf()
                                ? Route.of(Curve.falling(x, up ? from.y() : from.bottom(), x, end))
                                : Route.of(new Curve(
                                        new Curve.Point(aside > 0 ? from.right() : from.x(), from.centreY()),
                                        new Curve.Point(x + aside, from.centreY()),
                                        new Curve.Point(x + aside, from.centreY()),
                                        new Curve.Point(x + aside, end))),
                        colour,
                        2.2,
                        event.id())
                .broken()
                .pointed());
        row.ifPresent(card -> canvas.records().ring(card, colour, event.id()));
        String words = (lookup.asOf() ? "as of " + Times.time(lookup.record().timestamp()) : "now") + ": "
                + (found
                        ? Wording.shortened(DisplayText.value(lookup.record().value()), 16)
                        : lookup.asOf() ? "no version" : "no row");
        canvas.label(
                "lookup/" + event.id() + "/name",
                words,
                colour,
                x + aside + builder.width(words, TextStyle.SMALL_BOLD) / 2 + 10,
                List.of(end + (up ? 10 : -10), up ? target.y() - 10 : target.bottom() + 10),
                band.box(),
                event.id());
    }

    /** What an operator drops on the way to a store that has no lane here would seem to be lost for the lanes too. */
    private boolean inView(NodeInfo node) {
        return node.stores().isEmpty()
                || node.role().joins()
                || node.stores().stream()
                        .anyMatch(store -> band.storeLane(store).isPresent());
    }

    private String reason(Event event) {
        if (event.fact() instanceof Late late) {
            boolean near1970 =
                    late.window().end() < Times.YEAR && canvas.axis().scale().to() >= Times.YEAR;
            return "too late for "
                    + (near1970 ? LocalDate.ofEpochDay(late.window().start() / Times.DAY) : late.window());
        }
        if (event.fact() instanceof RowChanged) return "too old to be stored";
        return snapshot.trace().event(event.cause()).fact() instanceof LookedUp lookup
                        && band.storeLane(lookup.store()).isPresent()
                ? "no row in " + DisplayText.store(snapshot.plan(), lookup.store())
                : DropFindings.of(snapshot.trace(), event).label();
    }

    /** A record that was dropped keeps its mark. */
    private void dropped(Event event, Card card) {
        boolean fault = !(event.fact() instanceof Dropped) || Rows.isFault(event);
        int colour = fault ? colours.bad() : colours.muted();
        String words = reason(event);
        // A record that one operator drops, or does not store, may still have joined, and must not look as if it had
        // not.
        if (!(event.fact() instanceof RowChanged) && !results.contains(card.key())) {
            builder.mark(
                    "dropped/" + card.key(),
                    "",
                    Layer.MARK,
                    card.box().grown(3),
                    BoxStyle.filled(0, 7).dashed(colour, 1.6),
                    event.id());
        }
        Rect box = card.box();
        canvas.label(
                "dropped/" + card.key() + "/name",
                words,
                event.fact() instanceof RowChanged ? colours.warning() : colour,
                box.centreX(),
                List.of(box.bottom() + 12, box.y() - 12, box.centreY()),
                band.box(),
                event.id());
    }

    private Route between(Card from, Card to) {
        boolean down = to.box().y() > from.box().y();
        Curve.Point start = new Curve.Point(
                canvas.x(from), down ? from.box().bottom() : from.box().y());
        Curve.Point end =
                new Curve.Point(canvas.x(to), down ? to.box().y() : to.box().bottom());
        if (Math.abs(end.y() - start.y()) < TimeLane.ROW
                || builder.free(Rect.around(end.x(), end.y() + (down ? -8 : 8), 2, 2))) {
            return Route.of(Curve.straight(start, end));
        }
        // Another record is stacked in the way, and the line would seem to end on that one.
        double side = start.x() < to.box().x() - 20 ? -1 : 1;
        Curve.Point edge = new Curve.Point(
                to.box().centreX() + side * (to.box().width() / 2 + 1), to.box().centreY());
        return Route.of(new Curve(
                start,
                new Curve.Point(edge.x() + side * 30, (start.y() + edge.y()) / 2),
                new Curve.Point(edge.x() + side * 44, edge.y()),
                edge));
    }
}
