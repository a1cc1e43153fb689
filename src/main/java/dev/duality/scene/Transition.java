package dev.duality.scene;

import dev.duality.scene.Timeline.Span;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.PressTarget.SelectEvent;
import dev.duality.scene.draw.PressTarget.SelectGate;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.parts.Flight;
import dev.duality.scene.parts.Motion;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.trace.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The animation from one still picture to the next. Records fly as the view has said, and each shape comes or changes
 * when the {@link Timeline} reaches its event.
 */
final class Transition {
    private static final double LONGEST = 6;
    private static final double FADE = 0.14;
    private static final double SLIDE = 0.25;

    private final StepSnapshot snapshot;
    private final Picture before;
    private final Picture after;
    private final Motion motionBefore;
    private final Motion motion;

    private final Timeline timeline;
    private final List<Flight> flights;
    private final Map<String, Shape> earlier = new HashMap<>();
    private final Set<String> kept = new HashSet<>();
    private final Set<String> earlierGroups = new HashSet<>();
    /** When the first record lands in each group. Its other cards make room just before. */
    private final Map<String, Double> firstLandings = new HashMap<>();

    private final Map<String, Double> lastLandings = new HashMap<>();
    private final boolean rearranged;

    Transition(Picture before, Motion motionBefore, Picture after, Motion motion, StepSnapshot snapshot) {
        this.snapshot = snapshot;
        this.before = before;
        this.after = after;
        this.motionBefore = motionBefore;
        this.motion = motion;

        flights = motion.flights();
        rearranged = !motion.arrangedAs(motionBefore);
        before.shapes().forEach(shape -> earlier.put(shape.key(), shape));
        before.cards().forEach(card -> earlierGroups.add(card.group()));
        after.shapes().forEach(shape -> kept.add(shape.key()));
        timeline = new Timeline(
                snapshot,
                motion,
                after,
                rearranged || after.cards().anyMatch(card -> card.group().equals("notice")));
        after.cards()
                .filter(card -> card.target() instanceof SelectEvent && snapshot.inThisStep(card.event()))
                .forEach(card -> {
                    double lands = timeline.of(card.event()).lands();
                    firstLandings.merge(card.group(), lands, Math::min);
                    // A log's title counts the records of all its partitions.
                    Stream.of(card.group(), card.group().replaceFirst("/\\d+$", ""))
                            .forEach(group -> lastLandings.merge(group, lands, Math::max));
                });
        flights.forEach(flight ->
                firstLandings.merge(flight.group(), timeline.of(flight.event()).lands(), Math::min));
    }

    /** How long it takes at normal speed. */
    double seconds() {
        return Math.min(LONGEST, timeline.length());
    }

    /** How far something that takes from one time to another has come, eased. */
    private static double progress(double now, double from, double to) {
        double linear = Math.max(0, Math.min(1, (now - from) / (to - from)));
        return linear * linear * (3 - 2 * linear);
    }

    Picture at(double fraction) {
        double now = fraction * timeline.length();
        List<Shape> shapes = new ArrayList<>();
        for (Shape shape : before.shapes()) {
            if (!kept.contains(shape.key())) {
                shapes.add(shape.faded(1 - progress(now, leaves(shape) - FADE, leaves(shape))));
            }
        }
        for (Shape shape : after.shapes()) {
            shapes.add(shape instanceof Card card ? card(card, now) : link((Link) shape, now));
        }
        for (Motion.Arrow arrow : motion.passingArrows()) {
            double replaced = timeline.of(arrow.until()).start();
            shapes.add(link(arrow.link(), now).faded(1 - progress(now, replaced, replaced + FADE)));
        }
        Rect action = before.action();
        for (Flight flight : flights) {
            Span span = timeline.of(flight.event());
            if (now < span.start()) break;
            action = flying(flight, span, now).box();
        }
        flights.forEach(flight -> shapes.add(flying(flight, timeline.of(flight.event()), now)));
        motion.sweeps().forEach(sweep -> shapes.add(cleaner(sweep, now)));
        shapes.removeIf(shape -> shape.opacity() <= 0);
        shapes.sort(Comparator.comparing(Shape::layer));
        if (flights.isEmpty()) {
            action = after.action();
        } else if (now < timeline.of(flights.get(0).event()).start()) {
            Rect start = flying(flights.get(0), timeline.of(flights.get(0).event()), 0)
                    .box();
            action = action == null ? start : action.towards(start, progress(now, 0, Timeline.OPENING));
        }
        return new Picture(
                Math.max(before.width(), after.width()),
                Math.max(before.height(), after.height()),
                shapes,
                after.scrollers(),
                after.axis(),
                action);
    }

    /** When a group's cards have made room for its first new one. */
    private double roomMade(Card card) {
        return rearranged
                ? Timeline.OPENING + SLIDE
                : Math.max(FADE + SLIDE, firstLandings.getOrDefault(card.group(), 0.0) - FADE / 2);
    }

    /** A record that scrolls out of a list stays until its place is needed. All else goes at once, unless an event takes it. */
    private double leaves(Shape shape) {
        if (motionBefore.isOnlyInThisStep(shape.key())) return FADE;
        int remover = motion.remover(shape.key());
        if (remover != Event.NONE && !rearranged) {
            return Math.max(FADE, timeline.of(remover).lands() + FADE / 2);
        }
        boolean listed = shape instanceof Card card
                && !rearranged
                && !motion.wiped(card.group())
                && (card.target() instanceof SelectEvent
                        || (card.layer() == Layer.CARD
                                && card.event() != Event.NONE
                                && firstLandings.containsKey(card.group())));
        return listed ? roomMade((Card) shape) - SLIDE : FADE;
    }

    private Card card(Card card, double now) {
        List<Card> looks = new ArrayList<>(motion.earlierLooks(card.key()));
        looks.add(card);
        Card old = (Card) earlier.get(card.key());
        if (old != null && motion.emptied(card.key())) {
            if (now < FADE) return old.faded(1 - progress(now, 0, FADE));
            old = null;
        }
        Card look = old == null ? looks.get(0) : old;
        for (Card next : looks) {
            if (now >= shows(next, old)) look = next;
        }
        // A card may come with one event, and get its last look from a later one.
        int changer = motion.changer(card.key());
        if (changer != Event.NONE
                && looks.size() > 1
                && now < timeline.of(changer).lands()
                && look.equals(card)) {
            look = looks.get(looks.size() - 2);
        }
        double made = roomMade(card);
        if (old == null) {
            if (!rearranged && (motion.wasThereBefore(card.key()) || framesNewGroup(card))) {
                return look.faded(progress(now, 0, FADE));
            }
            // A card of an earlier step that shows again, as a consumer's does at a commit, comes with its changer.
            double shows = Math.max(
                    Math.max(
                            shows(looks.get(0), null),
                            changer != Event.NONE && looks.size() == 1 && !snapshot.inThisStep(card.event())
                                    ? timeline.of(changer).lands()
                                    : 0),
                    rearranged || !card.captions().isEmpty() ? made : 0);
            return look.at(card.box()).faded(progress(now, shows - FADE / 2, shows + FADE / 2));
        }
        if (old.box().equals(card.box())) return look;
        // A mark that an event moves, such as the edge of what has expired, moves with that event.
        boolean pushed = !(card.target() instanceof SelectEvent)
                && snapshot.inThisStep(card.event())
                && motion.pausesFor(card.event());
        if (pushed) made = timeline.of(card.event()).lands();
        // Boxes that change places, and labels, would pass through other text. So they fade out and in.
        if (rearranged || (card.group().isEmpty() && !card.captions().isEmpty())) {
            double gone = pushed && !rearranged ? made - SLIDE : FADE;
            double back = pushed || rearranged ? made : timeline.length() - FADE;
            if (look.equals(old)) back = Math.max(back, shows(looks.get(0), old));
            return now < gone
                    ? old.faded(1 - progress(now, gone - FADE, gone))
                    : (look.box().equals(card.box()) ? look : card)
                            .faded(progress(now, Math.max(gone, back - FADE), back + FADE / 2));
        }
        Rect place = old.box().towards(card.box(), progress(now, made - SLIDE, made));
        return look.at(
                look.captions().isEmpty()
                        ? place
                        : new Rect(
                                place.x(),
                                place.y(),
                                look.box().width(),
                                look.box().height()));
    }

    /** A box that the step brings in must stand before the first record flies to it. Only its count waits. */
    private boolean framesNewGroup(Card card) {
        return card.event() == Event.NONE
                && !earlierGroups.contains(card.group())
                && !card.key().contains("/note/")
                && !(card.target() instanceof SelectGate);
    }

    /** A card with no event of its own, such as a count in a title, changes when the last record has landed in its group. */
    private double shows(Card card, @Nullable Card old) {
        if (card.event() == Event.NONE && !(card.target() instanceof SelectGate)) {
            int changer = motion.changer(card.key());
            return Math.max(
                    FADE,
                    changer != Event.NONE
                            ? timeline.of(changer).lands()
                            : lastLandings.getOrDefault(card.group(), 0.0));
        }
        if (old != null && (card.event() == Event.NONE || card.event() == old.event())) {
            int changer = motion.changer(card.key());
            return changer == Event.NONE ? FADE : timeline.of(changer).lands();
        }
        return timeline.of(card.event()).lands();
    }

    private Link link(Link link, double now) {
        Span span = timeline.of(link.event());
        if (earlier.get(link.key()) instanceof Link old) {
            if (old.equals(link)) return link;
            return (now < span.lands() ? old : link)
                    .along(old.route().towards(link.route(), progress(now, span.lands() - SLIDE, span.lands())));
        }
        if (span.start() == span.lands()) return link.faded(progress(now, span.lands(), span.lands() + FADE));
        double drawn = progress(now, span.start(), span.lands());
        return link.along(link.route().upTo(drawn)).faded(Math.min(1, drawn * 5));
    }

    private Card flying(Flight flight, Span span, double now) {
        double each = (span.end() - span.start()) / flight.legs().size();
        int index = Math.max(0, Math.min(flight.legs().size() - 1, (int) ((now - span.start()) / each)));
        Flight.Leg leg = flight.legs().get(index);
        double start = span.start() + index * each;
        double lands = span.lands() + index * each;
        Curve.Point at = leg.route().upTo(progress(now, start, lands)).end();
        Rect size = leg.card().box();
        double x = Math.max(size.width() / 2, Math.min(after.width() - size.width() / 2, at.x()));
        return leg.card()
                .at(Rect.around(x, at.y(), size.width(), size.height()))
                .faded(progress(now, start, start + FADE / 2)
                        * (1 - progress(now, lands - FADE / 2, lands + FADE / 2)));
    }

    private Card cleaner(Motion.Sweep sweep, double now) {
        double passed = (now - timeline.opening()) / Timeline.SWEEP;
        Card gate = sweep.cleaner();
        double x = sweep.stretch().x() + sweep.stretch().width() * Math.max(0, Math.min(1, passed));
        return gate.at(gate.box().moved(Math.max(gate.box().width() / 2, x), 0))
                .faded(Math.min(1, Math.min(passed, 1.05 - passed) * 20));
    }
}
