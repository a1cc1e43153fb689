package dev.duality.scene;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.duality.lesson.Times;
import dev.duality.lesson.Words;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.Skin;
import dev.duality.scene.draw.TextStyle;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.DropReason;
import dev.duality.trace.Fact.Dropped;
import dev.duality.trace.Fact.Fetched;
import dev.duality.trace.Fact.Forwarded;
import dev.duality.trace.Fact.Late;
import dev.duality.trace.Fact.LookedUp;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Lineage;
import dev.duality.trace.Partners;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.Plan.TaskInfo;
import dev.duality.trace.Timing.JoinSide;
import dev.duality.trace.Trace;
import dev.duality.trace.words.Why;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What is drawn across the lanes: the arriving record's window, the clocks, what stores have let go, matches and misses. */
final class TimeMarks {
    private static final int MOST_CLOCKS = 6;

    private final Sheet sheet;
    private final Moment moment;
    private final Trace trace;
    private final Timeline timeline;
    private final Picture.Axis axis;
    private final Rect plot;
    private final Map<String, Rect> bands;
    private final Palette colours;

    /** {@code bands} are the lanes' places, by topic, or by "store:" and a store's name. */
    TimeMarks(Sheet sheet, Moment moment, Timeline timeline, Picture.Axis axis, Rect plot, Map<String, Rect> bands) {
        this.sheet = sheet;
        this.moment = moment;
        this.timeline = timeline;
        this.axis = axis;
        this.plot = plot;
        this.bands = bands;
        trace = moment.trace();
        colours = sheet.colours;
    }

    void draw() {
        moment.happened(Fetched.class::isInstance).reduce((a, b) -> b).ifPresent(this::window);
        clocks();
        timeline.where(fact -> fact instanceof Forwarded forward
                        && moment.plan().node(forward.node()).role().joins())
                .filter(result -> moment.state().includes(result.id()))
                .forEach(this::match);
        moment.happened(Fetched.class::isInstance).limit(3).forEach(this::misses);
        moment.happened(LookedUp.class::isInstance).limit(4).forEach(this::lookup);
        moment.happened(fact -> fact instanceof Late || fact instanceof Dropped)
                .limit(4)
                .forEach(this::dropped);
        moment.plan().stores().values().stream()
                .filter(store -> store.kind() == StoreKind.JOIN || store.kind() == StoreKind.VERSIONED)
                .forEach(this::edges);
    }

    private double clamp(long time) {
        return Math.max(axis.left(), Math.min(axis.right(), axis.x(time)));
    }

    private void window(Event event) {
        Fetched fetch = (Fetched) event.fact();
        if (!(moment.plan().node(fetch.node()).timing() instanceof JoinSide side)
                || clamp(fetch.range().end()) + 1 < clamp(fetch.range().start())) {
            return;
        }
        int arrival = card(event.id()).map(Card::event).orElse(event.id());
        double bottom = moment.plan().inputs().stream()
                        .mapToDouble(topic -> requireNonNull(bands.get(topic)).bottom())
                        .max()
                        .orElse(plot.bottom())
                + 4;
        Rect box = new Rect(
                clamp(fetch.range().start()),
                plot.y(),
                Math.max(2, clamp(fetch.range().end()) - clamp(fetch.range().start())),
                bottom - plot.y());
        mark(
                "window/" + event.id(),
                Layer.PANEL,
                box,
                Skin.filled(Palette.translucent(colours.accent(), 0.1), 6).dashed(colours.accent(), 1),
                arrival);
        String reach = side.before() == side.after()
                ? "± " + Times.spoken(side.before())
                : "− " + Times.spoken(side.before()) + ", + " + Times.spoken(side.after());
        label(
                "window/" + event.id() + "/name",
                "window: " + Times.time(fetch.record().timestamp()) + " " + reach,
                colours.accent(),
                box.centreX(),
                List.of(plot.y() + 10),
                arrival,
                false);
        double graceEnd = clamp(fetch.range().end() + side.grace());
        if (graceEnd <= box.right() + 1) return;
        mark(
                "grace/" + event.id(),
                Layer.PANEL,
                new Rect(box.right(), box.y(), graceEnd - box.right(), box.height()),
                Skin.filled(Palette.translucent(colours.warning(), 0.1), 6),
                arrival);
        label(
                "grace/" + event.id() + "/name",
                "grace " + Times.spoken(side.grace()),
                colours.warning(),
                (box.right() + graceEnd) / 2,
                List.of(plot.y() + 10),
                arrival,
                false);
    }

    private void clocks() {
        Plan plan = moment.plan();
        Set<Integer> timed = plan.stores().values().stream()
                .filter(store -> store.kind() != StoreKind.KEY_VALUE)
                .map(StoreInfo::subtopology)
                .collect(toSet());
        List<TaskInfo> tasks = plan.tasks().stream()
                .filter(task -> timed.contains(task.subtopology()))
                .toList();
        Map<Long, List<String>> byTime = new TreeMap<>(Comparator.reverseOrder());
        tasks.forEach(task -> byTime.computeIfAbsent(moment.state().streamTime(task.id()), time -> new ArrayList<>())
                .add(task.id()));
        byTime.entrySet().stream()
                .filter(clock -> clock.getKey() >= Math.max(0, axis.from()) && clock.getKey() <= axis.to())
                .limit(MOST_CLOCKS)
                .forEach(clock -> {
                    double x = axis.x(clock.getKey());
                    String key = "clock/" + clock.getValue().get(0);
                    sheet.add(new Link(
                            key,
                            Curve.straight(x, plot.y() + TimeView.NOTES, x, plot.bottom()),
                            colours.text(),
                            1.2,
                            true,
                            false,
                            Event.NONE,
                            1));
                    String whose = tasks.size() == 1
                            ? "stream time "
                            : "task " + Words.shortened(String.join(", ", clock.getValue()), 14) + ": ";
                    label(
                            key + "/name",
                            whose + Times.time(clock.getKey()),
                            colours.text(),
                            x,
                            List.of(plot.bottom() + 9, plot.bottom() - 8),
                            Event.NONE,
                            false);
                });
    }

    private void edges(StoreInfo store) {
        // A join's store belongs to the lane from which its rows came.
        Optional<Rect> band = Optional.ofNullable(bands.get("store:" + store.name()))
                .or(() -> timeline.where(fact ->
                                fact instanceof RowChanged row && row.store().equals(store.name()))
                        .findFirst()
                        .flatMap(row -> Lineage.origin(trace, row.id()))
                        .map(origin -> bands.get(((Appended) origin.fact()).topic())));
        List<String> tasks = moment.state().holders(store);
        band.ifPresent(lane -> tasks.stream().limit(MOST_CLOCKS).forEach(task -> {
            long edge = Bars.edge(moment, store, task);
            if (edge <= Math.max(0, axis.from())) return;
            String key = "edge/" + store.name() + task;
            mark(
                    key,
                    Layer.PANEL,
                    new Rect(axis.left(), lane.y() - 2, clamp(edge) - axis.left(), lane.height() + 2),
                    Skin.filled(Palette.translucent(colours.muted(), 0.14), 3),
                    Event.NONE);
            mark(
                    key + "/line",
                    Layer.GROUND,
                    new Rect(clamp(edge) - 1, lane.y() - 2, 2, lane.height() + 2),
                    Skin.filled(colours.muted(), 0),
                    Event.NONE);
            String text = (tasks.size() > 1 ? task + ": " : "")
                    + (store.kind() == StoreKind.JOIN ? "expired up to " : "history starts at ")
                    + Times.time(edge);
            label(
                    key + "/name",
                    text,
                    colours.muted(),
                    clamp(edge) - sheet.width(text, TextStyle.SMALL_BOLD) / 2 - 6,
                    List.of(lane.bottom() + 9, lane.bottom() - 14, lane.y() - 11),
                    Event.NONE,
                    true);
        }));
    }

    /** Ties the two records that Kafka joined to each other, and both to the result. */
    private void match(Event result) {
        boolean fresh = moment.fresh(result.id());
        Optional<Card> output = Lineage.journey(trace, result.id(), moment.state()).stream()
                .filter(event -> event.fact() instanceof Appended)
                .flatMap(event -> sheet.cardOf(event.id()).stream())
                .findFirst();
        Optional<Card> asker = card(result.id());
        Optional<Card> partner = Partners.behind(trace, result).flatMap(row -> card(row.id()));
        int arrival = output.map(Card::event).orElse(result.id());
        if (asker.isPresent() && partner.isPresent()) {
            link(
                    "match/" + result.id(),
                    partner.get(),
                    asker.get(),
                    colours.good(),
                    fresh ? 3 : 1.3,
                    false,
                    false,
                    arrival);
        }
        if (asker.isPresent() && output.isPresent()) {
            link(
                    "result/" + result.id(),
                    asker.get(),
                    output.get(),
                    fresh ? colours.accent() : Palette.translucent(colours.accent(), 0.35),
                    fresh ? 2 : 1,
                    false,
                    true,
                    arrival);
        }
    }

    private void misses(Event fetch) {
        card(fetch.id())
                .ifPresent(asker -> Partners.missed(trace, fetch)
                        .forEach(row -> card(row.id()).ifPresent(partner -> {
                            String key = "miss/" + fetch.id() + "/" + row.id();
                            Curve curve = link(key, partner, asker, colours.bad(), 1.4, true, false, asker.event());
                            Curve.Point middle = curve.upTo(0.5).end();
                            label(
                                    key + "/name",
                                    "✗ " + Why.inBrief(trace, fetch, row),
                                    colours.bad(),
                                    middle.x(),
                                    List.of(
                                            middle.y(),
                                            middle.y() - 12,
                                            middle.y() + 12,
                                            middle.y() - 26,
                                            middle.y() + 26),
                                    asker.event(),
                                    true);
                        })));
    }

    private void lookup(Event event) {
        LookedUp lookup = (LookedUp) event.fact();
        Rect band = bands.get("store:" + lookup.store());
        if (band == null
                || lookup.record().timestamp() < axis.from()
                || lookup.record().timestamp() > axis.to()) {
            return;
        }
        boolean found = lookup.record().value() != null;
        int colour = found ? colours.good() : colours.bad();
        double x = axis.x(lookup.record().timestamp());
        int arrival = card(event.id()).map(Card::event).orElse(event.id());
        mark(
                "as-of/" + event.id(),
                Layer.GROUND,
                new Rect(x - 1.5, band.y() - 6, 3, band.height() + 9),
                Skin.filled(colour, 1),
                arrival);
        label(
                "as-of/" + event.id() + "/name",
                (found ? "✓" : "✗ no version") + " as of "
                        + Times.time(lookup.record().timestamp()),
                colour,
                x,
                List.of(band.y() - 14, band.bottom() + 11),
                arrival,
                true);
    }

    private void dropped(Event event) {
        if (event.fact() instanceof Dropped drop && drop.reason() == DropReason.WINDOW_CLOSED) return;
        card(event.id()).ifPresent(card -> {
            String text = event.fact() instanceof Late late
                    ? "✗ too late for " + late.window()
                    : "✗ dropped by "
                            + moment.plan()
                                    .node(((Dropped) event.fact()).node())
                                    .operator();
            label(
                    "dropped/" + event.id(),
                    text,
                    colours.bad(),
                    card.box().centreX(),
                    List.of(
                            card.box().bottom() + 10,
                            card.box().y() - 18,
                            card.box().bottom() + 28),
                    card.event(),
                    true);
        });
    }

    /** The card of an event, or of the record in an input lane from which it comes. */
    private Optional<Card> card(int event) {
        return sheet.cardOf(event).or(() -> Lineage.origin(trace, event).flatMap(origin -> sheet.cardOf(origin.id())));
    }

    private Curve link(
            String key, Card from, Card to, int colour, double width, boolean dashed, boolean arrow, int event) {
        boolean down = to.box().y() > from.box().y();
        Curve curve = Curve.straight(
                from.box().centreX(),
                down ? from.box().bottom() : from.box().y(),
                to.box().centreX(),
                down ? to.box().y() : to.box().bottom());
        sheet.add(new Link(key, curve, colour, width, dashed, arrow, event, 1));
        return curve;
    }

    private void mark(String key, Layer layer, Rect box, Skin skin, int event) {
        sheet.add(new Card(key, TimeView.GROUP, layer, box, skin, List.of(), event, null, "", 1));
    }

    /** Puts a label at the first of some heights where it covers nothing, a little aside if need be; or leaves it out. */
    private void label(String key, String text, int colour, double x, List<Double> heights, int event, boolean solid) {
        double width = sheet.width(text, TextStyle.SMALL_BOLD);
        if (width + 8 > plot.width()) return;
        Stream.of(0.0, 0.55, -0.55, 1.1, -1.1)
                .flatMap(aside -> heights.stream()
                        .map(y -> new Rect(
                                Math.max(
                                        axis.left(),
                                        Math.min(axis.right() - width - 8, x + aside * width - width / 2 - 4)),
                                y - 8,
                                width + 8,
                                16)))
                .filter(sheet::free)
                .findFirst()
                .ifPresent(box -> sheet.add(new Card(
                        key,
                        TimeView.GROUP,
                        Layer.CARD,
                        box,
                        solid ? Skin.filled(colours.panel(), 4) : Skin.NONE,
                        List.of(new Caption(text, 4, 8, width, TextStyle.SMALL_BOLD, colour, false)),
                        event,
                        null,
                        "",
                        1)));
    }
}
