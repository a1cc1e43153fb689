package dev.duality.scene.overlay;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.DrawingStyle;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.PressTarget;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RecordCards;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Plan;
import dev.duality.trace.Trace;
import dev.duality.trace.words.DisplayText;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Shows, while a question is open, the record that the next step sends. It waits beside its topic. Where a hash will pick
 * its partition, which may be the answer, it points at all of them, and otherwise at the empty place that it will take.
 */
public record NextRecord(StepSnapshot snapshot, DrawingStyle drawingStyle, Rect room) {
    private static final double LABEL = 16;

    /** {@code after} is the picture once the record has arrived, at the same scale. */
    public Picture on(Picture picture, Picture after, Event sent, boolean placed) {
        Fact.Appended record = (Fact.Appended) sent.fact();
        Trace trace = snapshot.trace();
        PictureBuilder builder = new PictureBuilder(drawingStyle);
        RecordCards cards = new RecordCards(builder, snapshot, RowSize.MEDIUM);
        Card chip = cards.flying("next", sent);
        FreeSpot spots = new FreeSpot(picture, room);
        Optional<Rect> slot = after.cards()
                .filter(card -> card.event() == sent.id() && card.target() instanceof PressTarget.SelectEvent)
                .map(Card::box)
                .findFirst()
                .filter(box -> (placed || trace.plan().topic(record.topic()).partitions() == 1)
                        && !retimed(sent, after)
                        && spots.free(box.grown(-3)));
        List<Rect> tapes = tapes(picture, record.topic());
        Rect anchor = slot.or(() -> tapes.stream()
                        .reduce(Rect::union)
                        .map(all -> tapes.size() == 1
                                ? all
                                : Rect.around(all.x() + Math.min(60, all.width() / 2), all.centreY(), 1, 1)))
                .orElse(new Rect(room.x(), room.y(), 1, 1));
        long time = record.record().timestamp();
        // Where an extractor decides, the stamp would mislead or give the answer away.
        boolean timed = (after.axis() != null || time >= Times.HOUR) && !retimed(sent, after);
        String words = (slot.isPresent() ? "next" : "next, to " + record.topic())
                + (timed ? ", stamped " + Times.brief(time) : "");
        // Inside a tape, or on another lane of the axis, it would seem to belong there.
        if (slot.isEmpty()) tapes.forEach(spots::take);
        picture.cards()
                .filter(card -> card.key().equals(card.group())
                        && !tapes.contains(card.box())
                        && Stream.of("store:", "cache:", "topic:").anyMatch(card.key()::startsWith))
                .forEach(table -> spots.take(table.box()));
        Rect size = chip.box();
        // With no place on the time axis yet, it waits under the plot, where it stands at no time.
        Stream<Rect> offAxis = slot.isEmpty() && after.axis() != null
                ? Stream.of(new Rect(room.x() + 2, picture.height() + 4, size.width(), size.height()))
                : Stream.empty();
        Stream.concat(slot.stream().flatMap(empty -> places(empty, size, after.axis() != null)), offAxis)
                .filter(box -> spots.free(box.grown(-2)))
                .findFirst()
                .or(() -> spots.beside(anchor, slot.isPresent() ? 28 : 6, size.width(), size.height()))
                .ifPresent(box -> {
                    List<Rect> goals = slot.map(List::of).orElse(tapes.size() > 1 ? tapes : List.of());
                    spots.take(box);
                    slot.ifPresent(spots::take);
                    goals.forEach(goal -> spots.avoid(way(box, goal)));
                    spots.beside(box, 0, builder.width(words, TextStyle.SMALL_BOLD) + 2, LABEL - 2)
                            .ifPresent(place -> builder.write(
                                    "next/name",
                                    "",
                                    place,
                                    line -> line.add(words, TextStyle.SMALL_BOLD, builder.colours.accent())));
                    builder.add(new Card(
                            "next",
                            "",
                            Layer.FLYING,
                            box,
                            chip.boxStyle(),
                            chip.captions(),
                            Event.NONE,
                            null,
                            "Next: " + DisplayText.record(record.record()) + " to " + record.topic(),
                            1));
                    slot.ifPresent(empty -> builder.decorate(
                            "next/slot",
                            "",
                            Layer.MARK,
                            empty,
                            BoxStyle.filled(0, 5).dashed(builder.colours.muted(), 1.4),
                            List.of()));
                    for (Rect goal : goals) {
                        if (goal.grown(6).overlaps(box)) continue;
                        builder.add(
                                Link.line("next/way/" + goal, way(box, goal), cards.ink(record.record()), 2, Event.NONE)
                                        .broken()
                                        .pointed());
                    }
                });
        return picture.with(builder.picture(Integer.MAX_VALUE).shapes());
    }

    /** On the time axis it waits over or under its place, since beside it would be another time. */
    private static Stream<Rect> places(Rect slot, Rect size, boolean onAxis) {
        double across = onAxis ? 0 : 28 + (slot.width() + size.width()) / 2;
        double down = onAxis ? 16 + (slot.height() + size.height()) / 2 : 0;
        return DoubleStream.of(1, -1)
                .mapToObj(side -> Rect.around(
                        slot.centreX() + side * across, slot.centreY() - side * down, size.width(), size.height()));
    }

    private static Route way(Rect from, Rect to) {
        return Route.of(Curve.straight(FreeSpot.nearest(from, to), FreeSpot.nearest(to, from)));
    }

    /** On the time axis a record stands where its extractor puts it, which may be the answer too. */
    private boolean retimed(Event sent, Picture after) {
        return after.axis() != null
                && snapshot.trace().plan().nodes().values().stream()
                        .anyMatch(node -> node.has(Plan.Trait.OWN_EXTRACTOR)
                                && node.topics().contains(((Fact.Appended) sent.fact()).topic()));
    }

    /** One box for each partition that is drawn by itself. On the time axis that is the name of its lane. */
    private static List<Rect> tapes(Picture picture, String topic) {
        return picture.cards()
                .filter(card -> (card.key().equals(card.group())
                                && Stream.of("log:", "topic:")
                                        .anyMatch(kind -> (card.group() + "/").startsWith(kind + topic + "/")))
                        || (card.key().startsWith("lane:" + topic + "/")
                                && card.key().endsWith("/name")
                                && card.description().equals("Topic " + topic)))
                .map(Card::box)
                .toList();
    }
}
