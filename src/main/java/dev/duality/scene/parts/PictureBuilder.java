package dev.duality.scene.parts;

import static java.util.Objects.requireNonNull;

import dev.duality.lesson.Action;
import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.CaptionLine;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.DrawingStyle;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.PressTarget;
import dev.duality.scene.draw.PressTarget.AddSteps;
import dev.duality.scene.draw.PressTarget.SelectEvent;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.trace.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the shapes of one still picture, and what an animation towards it needs to know. */
public final class PictureBuilder {
    /** The line above a tape or a grid. */
    public static final double TITLE = 20;
    /** Between panels that stand side by side. */
    public static final double GAP = 16;
    /** Between one row of panels and the next: wider than the gap, to leave room for arrows. */
    public static final double GUTTER = 26;

    public record Button(String label, String description, PressTarget target) {
        public Button(String label, String description, List<Action> actions) {
            this(label, description, new AddSteps(actions));
        }
    }

    public final DrawingStyle drawingStyle;
    public final Palette colours;
    private final Map<String, Shape> shapes = new LinkedHashMap<>();
    private final NavigableMap<Integer, Card> byEvent = new TreeMap<>();
    private final Map<String, Rect> panels = new LinkedHashMap<>();
    private final List<Rect> written = new ArrayList<>();
    private final List<Picture.Scroller> scrollers = new ArrayList<>();
    private final Motion motion = new Motion();
    private @Nullable TimeAxis axis;

    public PictureBuilder(DrawingStyle drawingStyle) {
        this.drawingStyle = drawingStyle;
        colours = drawingStyle.palette();
    }

    public Motion motion() {
        return motion;
    }

    public double width(String text, TextStyle style) {
        return drawingStyle.measurer().width(text, style);
    }

    public CaptionLine line(List<Caption> captions, double left, double right, double y) {
        return new CaptionLine(drawingStyle.measurer(), captions, left, right, y);
    }

    public void add(Shape shape) {
        shapes.put(shape.key(), shape);
        if (!(shape instanceof Card card)) return;
        if (!card.captions().isEmpty() || card.target() != null) written.add(card.box());
        if (card.target() instanceof SelectEvent) anchor(card.event(), card);
    }

    /** Says that an event takes place at a card, so that records fly to it and from it. */
    public void anchor(int event, Card card) {
        byEvent.putIfAbsent(event, card);
    }

    public Optional<Card> cardOf(int event) {
        return Optional.ofNullable(byEvent.get(event));
    }

    /** The events that take place at a card, from one on. */
    Set<Integer> anchoredFrom(int event) {
        return byEvent.tailMap(event, true).keySet();
    }

    public void decorate(String key, String group, Layer layer, Rect box, BoxStyle boxStyle, List<Caption> captions) {
        add(new Card(key, group, layer, box, boxStyle, captions, Event.NONE, null, "", 1));
    }

    /** A box with no text that comes and goes with an event. */
    public void mark(String key, String group, Layer layer, Rect box, BoxStyle boxStyle, int event) {
        add(new Card(key, group, layer, box, boxStyle, List.of(), event, null, "", 1));
    }

    /** Text with no box of its own, filled in by {@code writer}. */
    public void write(String key, String group, Rect box, Consumer<CaptionLine> writer) {
        write(key, group, box, Event.NONE, writer);
    }

    public void write(String key, String group, Rect box, int event, Consumer<CaptionLine> writer) {
        List<Caption> captions = new ArrayList<>();
        writer.accept(line(captions, 0, box.width(), box.height() / 2));
        add(new Card(key, group, Layer.CARD, box, BoxStyle.NONE, captions, event, null, "", 1));
    }

    /** Gives text that has just been written other words, until its {@linkplain Motion#changesWith changer} comes. */
    public void lookBefore(String key, Consumer<CaptionLine> writer) {
        Card last = (Card) requireNonNull(shapes.get(key));
        List<Caption> captions = new ArrayList<>();
        writer.accept(line(captions, 0, last.box().width(), last.box().height() / 2));
        motion.earlierLook(new Card(
                key, last.group(), last.layer(), last.box(), BoxStyle.NONE, captions, last.event(), null, "", 1));
    }

    /** Puts a label round the first of some points where it covers no text and stays within bounds; or leaves it out. */
    public boolean label(String key, String text, int colour, Stream<Curve.Point> centres, Rect bounds, int event) {
        double width = Math.ceil(width(text, TextStyle.SMALL_BOLD)) + 8;
        Optional<Rect> place = centres.filter(any -> width <= bounds.width())
                .map(at -> new Rect(
                        Math.max(bounds.x(), Math.min(bounds.right() - width, at.x() - width / 2)),
                        at.y() - 8,
                        width,
                        16))
                .filter(box -> box.y() >= bounds.y() && box.bottom() <= bounds.bottom() && free(box))
                .findFirst();
        place.ifPresent(box -> {
            List<Caption> captions = new ArrayList<>();
            line(captions, 4, width, 8).add(text, TextStyle.SMALL_BOLD, colour);
            add(new Card(
                    key, "", Layer.CARD, box, BoxStyle.filled(colours.panel(), 4), captions, event, null, text, 1));
        });
        return place.isPresent();
    }

    /** Whether a box would cover no text. */
    public boolean free(Rect box) {
        return written.stream().noneMatch(box::overlaps);
    }

    /** Writes a panel's title line, and gives the room under it. {@code notes} are wordings of its status from long to short. */
    public Rect titled(
            String group, Rect box, String title, TextStyle style, List<String> notes, List<Button> buttons) {
        panels.put(group, box);
        double height = titleHeight(style);
        double right = buttons(group, buttons, box.right(), box.y() + height / 2 - 2);
        List<Caption> captions = new ArrayList<>();
        Rect header = new Rect(box.x(), box.y(), right - box.x(), height - 2);
        List<Caption> status = new ArrayList<>();
        double room = line(captions, 0, header.width(), header.height() / 2)
                .add(drawingStyle.measurer().fitEnds(title, style, header.width()), style, colours.text())
                .room();
        line(status, header.width() - room, header.width(), header.height() / 2)
                .remarkOneOf(notes, TextStyle.SMALL, colours.muted());
        // Keyed by its words, so that a count goes while it is changing and is never wrong.
        status.forEach(note ->
                decorate(group + "/note/" + note.text(), group, Layer.CARD, header, BoxStyle.NONE, List.of(note)));
        String description =
                title + notes.stream().findFirst().map(note -> ": " + note).orElse("");
        add(new Card(
                group + "/title",
                group,
                Layer.CARD,
                header,
                BoxStyle.NONE,
                captions,
                Event.NONE,
                null,
                description,
                1));
        return box.inset(0, height, 0);
    }

    /** A row was lost as the step began, and so the count in its list's title does not hold until the row is back. */
    void emptied(String row, String group) {
        motion.empty(row);
        motion.wipe(group);
        shapes.keySet().stream().filter(key -> key.startsWith(group + "/note/")).forEach(motion::empty);
    }

    public static double titleHeight(TextStyle style) {
        return style.size() > 13 ? TITLE + 5 : TITLE;
    }

    /** Places buttons that end at {@code end}, and gives where the room before them ends. */
    public double buttons(String group, List<Button> buttons, double end, double middle) {
        double right = end;
        for (int i = buttons.size() - 1; i >= 0; i--) {
            Button button = buttons.get(i);
            double text = width(button.label(), TextStyle.SMALL);
            Rect box = new Rect(Math.floor(right - text - 15), middle - 9, Math.ceil(text) + 14, 19);
            add(new Card(
                    group + "/button/" + button.description(),
                    group,
                    Layer.CARD,
                    box,
                    BoxStyle.filled(colours.panel(), 6).outlined(colours.border(), 1),
                    List.of(new Caption(button.label(), 7, 9.5, text, TextStyle.SMALL, colours.text(), false)),
                    Event.NONE,
                    button.target(),
                    button.description(),
                    1));
            right = box.x() - 6;
        }
        return right;
    }

    /** Marks what the run beside this one does not have. */
    public void differs(String key, String group, Rect box, int event) {
        BoxStyle style = BoxStyle.filled(colours.warning(), 0)
                .outlined(colours.panel(), 1.2)
                .as(BoxStyle.Form.DIAMOND);
        add(new Card(
                key + "/differs",
                group,
                Layer.MARK,
                Rect.around(box.right() - 6, box.y() + 1, 15, 15),
                style,
                List.of(),
                event,
                null,
                "The other run does not have this",
                1));
    }

    /** Names the box that arrows to a group's cards end at, and that other arrows keep out of. */
    public void panel(String group, Rect box) {
        panels.put(group, box);
    }

    Rect panelOf(Card card) {
        return panels.getOrDefault(card.group(), card.box());
    }

    public Optional<Rect> box(String key) {
        return shapes.get(key) instanceof Card card ? Optional.of(card.box()) : Optional.empty();
    }

    boolean hasPanel(String group) {
        return panels.containsKey(group);
    }

    /** What an arrow between two panels keeps out of: all panels, and if it has an end in one instance, the others. */
    List<Rect> obstacles(Rect from, Rect to) {
        List<Rect> instances = cards().filter(card -> card.layer() == Layer.TASK)
                .map(Card::box)
                .toList();
        List<Rect> others = instances.stream()
                .filter(box -> !box.overlaps(from) && !box.overlaps(to))
                .toList();
        return Stream.concat(
                        panels.values().stream(), others.size() < instances.size() ? others.stream() : Stream.empty())
                .toList();
    }

    Stream<Card> cards() {
        return shapes.values().stream().filter(Card.class::isInstance).map(Card.class::cast);
    }

    public void scroller(Picture.Scroller list) {
        if (list.total() > list.visible()) scrollers.add(list);
    }

    /** A scroll bar's thumb in a thin track, upright or flat. */
    public void thumb(Picture.Scroller list, Rect track) {
        if (list.total() <= list.visible()) return;
        boolean upright = track.height() > track.width();
        double length = upright ? track.height() : track.width();
        double size = Math.min(length, Math.max(12, length * list.visible() / list.total()));
        double offset = (length - size) * list.first() / (list.total() - list.visible());
        Rect thumb = upright
                ? new Rect(track.x(), track.y() + offset, track.width(), size)
                : new Rect(track.x() + offset, track.y(), size, track.height());
        decorate(
                list.group() + "/thumb",
                list.group(),
                Layer.CARD,
                thumb,
                BoxStyle.filled(Palette.translucent(colours.muted(), 0.55), 2),
                List.of());
    }

    public void axis(TimeAxis time) {
        axis = time;
    }

    /** {@code firstEvent} is the step's first. The action is where the step's last record came to rest. */
    public Picture picture(int firstEvent) {
        Rect all = cards().map(Card::box).reduce(new Rect(0, 0, 0, 0), Rect::union);
        Rect action = motion.flights().stream()
                .reduce((first, last) -> last)
                .flatMap(flight -> cardOf(flight.event()))
                .or(() -> byEvent.tailMap(firstEvent, true).values().stream().reduce((first, last) -> last))
                .map(Card::box)
                .orElse(null);
        return new Picture(
                all.right() + 1,
                all.bottom() + 1,
                shapes.values().stream()
                        .sorted(Comparator.comparing(Shape::layer))
                        .toList(),
                List.copyOf(scrollers),
                axis,
                action);
    }
}
