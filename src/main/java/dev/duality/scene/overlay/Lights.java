package dev.duality.scene.overlay;

import dev.duality.lesson.DataType;
import dev.duality.lesson.staging.Light;
import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.DrawingStyle;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.PressTarget.SelectEvent;
import dev.duality.scene.draw.PressTarget.SelectGate;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.support.Hex;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Plan;
import dev.duality.trace.Trace;
import dev.duality.trace.values.RecordText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Marks what a step's words point at, as with a yellow pen. It adds to a picture, and changes nothing that Kafka did. */
public record Lights(Trace trace, DrawingStyle drawingStyle, Rect room) {
    private static final TextStyle NOTE = TextStyle.key(13);

    public Picture on(Picture picture, List<Light> lights) {
        if (lights.isEmpty()) return picture;
        List<Shape> added = new ArrayList<>();
        FreeSpot spots = new FreeSpot(picture, room);
        for (Light light : lights) {
            List<Card> lit = lit(picture, light);
            lit.forEach(card -> added.add(band(card)));
            if (!lit.isEmpty() && (!light.note().isEmpty() || light.kind() == Light.Kind.BYTES)) {
                added.addAll(note(
                        light,
                        lit.stream().max(Comparator.comparingInt(Card::event)).orElseThrow(),
                        spots));
            }
        }
        Picture marked = picture.with(added);
        // A stage that cannot show all of the picture scrolls to what the words are about.
        Rect action = added.stream()
                .filter(Card.class::isInstance)
                .map(shape -> ((Card) shape).box())
                .reduce(Rect::union)
                .orElse(picture.action());
        return new Picture(marked.width(), marked.height(), marked.shapes(), marked.scrollers(), marked.axis(), action);
    }

    /** The cards that a light falls on. A view that does not show its subject has none. */
    public List<Card> lit(Picture picture, Light light) {
        List<Card> cards = picture.cards().filter(card -> belongs(card, light)).toList();
        if (light.kind() == Light.Kind.OPERATOR && light.key() == null) return cards;
        List<Card> records = cards.stream()
                .filter(card -> card.target() instanceof SelectEvent)
                .toList();
        if (light.key() != null || light.value() != null || light.tombstone() || light.kind() == Light.Kind.BYTES) {
            return records.stream()
                    .filter(card -> matches(trace.event(card.event()).record(), light))
                    .toList();
        }
        List<Card> frames = cards.stream()
                .filter(card -> card.key().equals(card.group()) && card.layer() == Layer.PANEL)
                .toList();
        // A lane of the time axis has no frame, and is known by what lies on it.
        return frames.isEmpty() ? records : frames;
    }

    private static boolean matches(RecordText record, Light light) {
        String key = light.key();
        return (key == null || DataType.JSON.same(key, record.key()) || key.equals(record.fullKey()))
                && (!light.tombstone() || record.value() == null)
                && (light.value() == null || DataType.JSON.same(light.value(), record.value()));
    }

    private boolean belongs(Card card, Light light) {
        Plan plan = trace.plan();
        String subject = light.subject();
        return switch (light.kind()) {
            case OPERATOR ->
                light.key() != null
                        ? card.group().startsWith("ghost:")
                                && card.target() instanceof SelectEvent
                                && plan.nodeOf(trace.event(card.event()))
                                        .operator()
                                        .equals(subject)
                        : card.target() instanceof SelectGate gate
                                && gate.nodes().stream()
                                        .anyMatch(node ->
                                                plan.node(node).operator().equals(subject));
            case DROPPED ->
                card.target() instanceof SelectEvent
                        && trace.event(card.event()).fact() instanceof Fact.Dropped drop
                        && plan.node(drop.node()).operator().equals(subject);
            case TOPIC, BYTES ->
                in(card, subject, "log", "topic", "lane")
                        || plan.stores().values().stream()
                                .anyMatch(store ->
                                        subject.equals(store.changelog()) && in(card, store.name(), "changelog"));
            case CODE -> false;
            case STORE -> in(card, subject, "store", "bars");
            case CACHE, STREAM, TABLE, CHANGES -> in(card, subject, Wording.of(light.kind()));
        };
    }

    /** A group is named for its kind and subject, and then for its partition, task or instance if it has one. */
    private static boolean in(Card card, String subject, String... kinds) {
        return Stream.of(kinds).anyMatch(kind -> (card.group() + "/").startsWith(kind + ":" + subject + "/"));
    }

    /** It lies under the text around it. Only a grid's row has it on top, since the next row would hide it. */
    private Card band(Card card) {
        boolean row = card.boxStyle().radius() == 0 && card.target() instanceof SelectEvent;
        BoxStyle style = BoxStyle.filled(0, card.boxStyle().radius() + 3)
                .outlined(Palette.translucent(drawingStyle.palette().highlight(), 0.9), row ? 3.5 : 5)
                .as(card.target() instanceof SelectGate ? BoxStyle.Form.GATE : BoxStyle.Form.BOX);
        return new Card(
                card.key() + "/lit",
                card.group(),
                row ? Layer.MARK : Layer.LINK,
                card.box().grown(row ? 0.5 : 2.5),
                style,
                List.of(),
                Event.NONE,
                null,
                "",
                1);
    }

    /** A wide row has room for its note after its value, where it cannot be taken for a neighbour's. */
    private Optional<Rect> within(Card row, double width) {
        if (!(row.target() instanceof SelectEvent) || row.captions().size() < 2) return Optional.empty();
        Caption value = row.captions().get(1);
        double from = value.x() + drawingStyle.measurer().width(value.text(), value.style()) + 14;
        double to = row.captions().stream()
                        .skip(2)
                        .mapToDouble(Caption::x)
                        .min()
                        .orElse(row.box().width())
                - 6;
        return to - from < width
                ? Optional.empty()
                : Optional.of(new Rect(row.box().x() + from, row.box().centreY() - 10, width, 20));
    }

    /** A note on a whole box goes into it, if its records leave room. */
    private static Optional<Rect> inEmptyPart(Card frame, double width, FreeSpot spots) {
        Rect box = frame.box();
        Optional<Rect> place = Stream.of(box.centreY(), box.bottom() - 18)
                .map(y -> Rect.around(box.centreX(), y, width, 22))
                .filter(note -> frame.layer() == Layer.PANEL
                        && width < box.width()
                        && note.y() > box.y()
                        && spots.free(note.grown(2)))
                .findFirst();
        place.ifPresent(spots::take);
        return place;
    }

    private String bytes(Card card) {
        return trace.event(card.event())
                .as(Fact.Appended.class)
                .map(at -> at.bytes().valueHex(at.record()))
                .map(hex -> hex.isEmpty() ? "zero bytes" : Hex.spaced(hex))
                .orElse("null");
    }

    private List<Shape> note(Light light, Card lit, FreeSpot spots) {
        Rect anchor = lit.box();
        Palette colours = drawingStyle.palette();
        String words = light.kind() == Light.Kind.BYTES ? (light.note() + " " + bytes(lit)).strip() : light.note();
        String text = drawingStyle.measurer().fit(words, NOTE, light.kind() == Light.Kind.BYTES ? 420 : 260);
        double width = drawingStyle.measurer().width(text, NOTE);
        String key = "note/" + light;
        Function<Rect, Shape> card = box -> new Card(
                key,
                "",
                Layer.FLYING,
                box,
                BoxStyle.filled(colours.highlight(), 5),
                List.of(new Caption(text, 8, box.height() / 2, width, NOTE, colours.text(), false)),
                Event.NONE,
                null,
                words,
                1);
        return within(lit, Math.ceil(width) + 16)
                .or(() -> inEmptyPart(lit, Math.ceil(width) + 16, spots))
                .map(box -> List.of(card.apply(box)))
                .or(() -> spots.beside(anchor, 8, Math.ceil(width) + 16, 22)
                        .map(box -> List.of(
                                Link.line(
                                        key + "/line",
                                        Route.of(Curve.straight(
                                                FreeSpot.nearest(box, anchor), FreeSpot.nearest(anchor, box))),
                                        colours.highlight(),
                                        3.5,
                                        Event.NONE),
                                card.apply(box))))
                .orElse(List.of());
    }
}
