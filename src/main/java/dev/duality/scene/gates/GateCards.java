package dev.duality.scene.gates;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.PressTarget.SelectGate;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RecordCards;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.AtNode;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Fact.Fetched;
import dev.duality.trace.Fact.HasRecord;
import dev.duality.trace.Fact.LookedUp;
import dev.duality.trace.TaskRef;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.words.DisplayText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Draws gates as they stand after a step, and as they look while each of its records passes. */
public final class GateCards {
    /** The height of a gate that has all its text on one line. */
    public static final double FLAT = 26;

    private static final double LINE = 15;
    private static final double WIDEST_TEXT = 172;
    private static final double WIDEST_JOINED = 146;
    private static final double MARGIN = BoxStyle.POINT + 2;
    private static final int MOST_LOOKS = 8;
    private static final TextStyle HEADING = TextStyle.key(13);
    private static final TextStyle DETAIL = TextStyle.value(12);

    /** The room that a gate's text wants. */
    public record Size(double width, double height, double headingWidth) {
        public Size max(Size other) {
            return new Size(
                    Math.max(width, other.width),
                    Math.max(height, other.height),
                    Math.max(headingWidth, other.headingWidth));
        }

        /** Narrower, with a second line for what one no longer holds. */
        public Size within(double widest) {
            double limit = Math.max(widest, headingWidth);
            return width <= limit ? this : new Size(limit, Math.max(height, FLAT + 2 * LINE), headingWidth);
        }
    }

    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final Gates gates;
    private final Map<Integer, List<Event>> entries = new HashMap<>();

    public GateCards(PictureBuilder builder, StepSnapshot snapshot, Gates gates) {
        this.builder = builder;
        this.snapshot = snapshot;
        this.gates = gates;

        for (Event event : snapshot.sample()) {
            gates.enteredBy(snapshot.trace(), event)
                    .ifPresent(gate -> entries.computeIfAbsent(gate.number(), any -> new ArrayList<>())
                            .add(event));
        }
    }

    private List<Event> entries(Gate gate, Predicate<TaskRef> tasks) {
        List<Event> all = entries.getOrDefault(gate.number(), List.of()).stream()
                .filter(entry -> tasks.test(((AtNode) entry.fact()).task()))
                .toList();
        return all.subList(Math.max(0, all.size() - MOST_LOOKS), all.size());
    }

    private GateText text(Gate gate, Event entry) {
        return GateText.of(snapshot.plan(), Passage.of(snapshot, gates, gate, entry));
    }

    public Size sizeAtRest(Gate gate) {
        return size(GateText.atRest(snapshot.plan(), gate));
    }

    /** For the records of this step; empty if none came. */
    public Optional<Size> sizeInUse(Gate gate) {
        return entries(gate, any -> true).stream()
                .map(entry -> size(failsAt(gate) ? GateText.thrown(snapshot.plan(), gate) : text(gate, entry)))
                .reduce(Size::max);
    }

    private Size size(GateText text) {
        List<String> lines = lines(text, WIDEST_JOINED);
        double widest = Math.max(
                builder.width(text.heading(), HEADING),
                lines.stream()
                        .mapToDouble(line -> builder.width(line, DETAIL))
                        .max()
                        .orElse(0));
        return new Size(
                Math.ceil(Math.min(WIDEST_TEXT, widest)) + 2 * MARGIN + 1,
                FLAT + lines.size() * LINE,
                Math.ceil(Math.min(WIDEST_TEXT, builder.width(text.heading(), HEADING))) + 2 * MARGIN + 1);
    }

    private List<String> lines(GateText text, double room) {
        String joined = String.join(" ", text.lines());
        return text.lines().size() == 2 && builder.width(joined, DETAIL) <= room ? List.of(joined) : text.lines();
    }

    /** A line whose value has already lost its start loses more of that, since its end is what matters. */
    private String keepingItsEnd(String line, double room) {
        int cut = line.indexOf(" …") + 2;
        String shown = line;
        while (cut > 1 && shown.length() > cut && builder.width(shown, DETAIL) > room) {
            shown = shown.substring(0, cut) + shown.substring(shown.offsetByCodePoints(cut, 1));
        }
        return shown;
    }

    private boolean failsAt(Gate gate) {
        return snapshot.state()
                .failure()
                .filter(failure -> gate.has(failure.node()))
                .isPresent();
    }

    /** Draws a gate on one line that only names its operator, from a point rightwards. Gives its width, or 0 if it has no room. */
    public double drawName(String key, Gate gate, Rect room) {
        GateText text = GateText.withTimeSettings(snapshot.plan(), gate);
        double width = Math.ceil(builder.width(text.heading(), HEADING)
                        + Math.min(2 * WIDEST_TEXT, builder.width(String.join(" ", text.lines()), DETAIL)))
                + 2 * MARGIN
                + 10;
        if (width > room.width()) return 0;
        builder.add(card(key, gate, new Rect(room.x(), room.y(), width, room.height()), text, Event.NONE));
        return width;
    }

    /** {@code tasks} are those whose records this copy of the gate takes. */
    public void draw(String key, Gate gate, Predicate<TaskRef> tasks, Rect box) {
        Card card = card(key, gate, box, GateText.atRest(snapshot.plan(), gate), Event.NONE);
        List<Event> own = entries(gate, tasks);
        for (Event entry : own) {
            builder.motion().earlierLook(card);
            Passage passage = Passage.of(snapshot, gates, gate, entry);
            List<Event> asked = passage.where(fact -> fact instanceof LookedUp || fact instanceof Fetched);
            GateText text = GateText.of(snapshot.plan(), passage);
            // A join cannot say whom its record met before the record has been to look.
            card = card(key, gate, box, asked.isEmpty() ? text : GateText.atRest(snapshot.plan(), gate), entry.id());
            builder.anchor(entry.id(), card);
            if (!asked.isEmpty()) {
                builder.motion().earlierLook(card);
                card = card(key, gate, box, text, asked.get(0).id());
            }
        }
        boolean tookIt = snapshot.happened(Failed.class::isInstance).findAny().isEmpty()
                || !own.isEmpty()
                || entries(gate, any -> true).isEmpty();
        if (failsAt(gate) && tookIt) {
            builder.motion().earlierLook(card(key, gate, box, GateText.atRest(snapshot.plan(), gate), Event.NONE));
            card = card(key, gate, box, GateText.thrown(snapshot.plan(), gate), card.event());
        }
        builder.add(card);
        builder.panel(key, box);
    }

    private Card card(String key, Gate gate, Rect box, GateText text, int event) {
        Palette colours = builder.colours;
        BoxStyle style = BoxStyle.filled(colours.panel(), 0).outlined(colours.muted(), 1.2);
        if (event != Event.NONE) {
            RecordCards records = new RecordCards(builder, snapshot, RowSize.SMALL);
            RecordText record = Lineage.causes(snapshot.trace(), event)
                    .skip(1)
                    .filter(cause -> cause.fact() instanceof HasRecord)
                    .findFirst()
                    .map(Event::record)
                    .orElse(RecordText.of(null, "", 0));
            style = BoxStyle.filled(records.tint(record), 0).outlined(records.ink(record), 2.2);
        }
        if (text.failed()) style = BoxStyle.filled(colours.panel(), 0).outlined(colours.bad(), 2.6);
        int heading = text.failed() ? colours.bad() : colours.text();
        int detail = text.failed() ? colours.bad() : event == Event.NONE ? colours.muted() : colours.text();
        List<Caption> captions = new ArrayList<>();
        double room = box.width() - 2 * MARGIN;
        List<String> lines = lines(text, room);
        if (box.height() <= FLAT) {
            String words = String.join(lines.size() > 2 ? " · " : " ", lines);
            double spare = Math.max(
                    0,
                    room
                            - builder.width(text.heading(), HEADING)
                            - (words.isEmpty() ? 0 : builder.width(words, DETAIL) + 8)
                            - 1);
            builder.line(captions, MARGIN + spare / 2, box.width() - MARGIN, box.height() / 2)
                    .add(text.heading(), HEADING, heading)
                    .add(words, DETAIL, detail);
        } else {
            int most = (int) ((box.height() - FLAT + 0.5) / LINE);
            if (lines.size() > most) lines = List.of(String.join(" ", lines));
            if (lines.size() == 1) lines = builder.drawingStyle.measurer().wrap(lines.get(0), DETAIL, room, most);
            double top = (box.height() - lines.size() * LINE) / 2;
            builder.line(captions, MARGIN, box.width() - MARGIN, top).centred(text.heading(), HEADING, heading);
            for (int i = 0; i < lines.size(); i++) {
                builder.line(captions, MARGIN, box.width() - MARGIN, top + (i + 1) * LINE)
                        .centred(keepingItsEnd(lines.get(i), room), DETAIL, detail);
            }
        }
        String description = "Operator " + text.heading()
                + (gate.lead().line() > 0
                        ? ", "
                                + DisplayText.line(
                                        gate.lead().file(), gate.lead().line())
                        : "")
                + (text.lines().isEmpty() ? "" : ": " + String.join(" ", text.lines()));
        return new Card(
                key,
                key,
                Layer.CARD,
                box,
                style.as(BoxStyle.Form.GATE),
                captions,
                event,
                new SelectGate(gate.nodeNames()),
                description,
                1);
    }
}
