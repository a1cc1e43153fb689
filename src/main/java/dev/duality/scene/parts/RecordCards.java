package dev.duality.scene.parts;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.CaptionLine;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.PressTarget.SelectEvent;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.Row.Standing;
import dev.duality.support.Hex;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Fetched;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Fact.LookedUp;
import dev.duality.trace.Fact.Removed;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.Write;
import dev.duality.trace.words.DisplayText;
import dev.duality.trace.words.RecordLabels;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Draws a record the same way wherever it appears: its key in a tab of the key's colour, and its value beside it. A
 * tombstone is hollow and dashed, what this step made has a ring, and a difference between two runs has a diamond.
 */
public final class RecordCards {
    private static final double PAD = 7;
    private static final int MOST_LINES = 3;
    private static final double WIDEST_FLYING = 230;

    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final Palette colours;
    private final RowSize size;
    /** A row's bytes stay in its store. What flies is the operator's own value. */
    private final boolean inFlight;

    public RecordCards(PictureBuilder builder, StepSnapshot snapshot, RowSize size) {
        this(builder, snapshot, size, false);
    }

    private RecordCards(PictureBuilder builder, StepSnapshot snapshot, RowSize size, boolean inFlight) {
        this.inFlight = inFlight;
        this.builder = builder;
        this.snapshot = snapshot;
        this.size = size;
        colours = builder.colours;
    }

    public int ink(RecordText record) {
        return record.key() == null
                ? colours.muted()
                : colours.ink(snapshot.trace().keyColour(record.key()));
    }

    public int tint(RecordText record) {
        return record.key() == null
                ? colours.well()
                : colours.tint(snapshot.trace().keyColour(record.key()));
    }

    public int colour(Row.Tone tone) {
        return switch (tone) {
            case QUIET -> colours.muted();
            case NOTED -> colours.accent();
            case WAITING -> colours.warning();
            case GOOD -> colours.good();
            case BAD -> colours.bad();
        };
    }

    public double tabWidth(RecordText record) {
        return Math.max(size.height(), Math.ceil(builder.width(DisplayText.key(record), size.key())) + 2 * PAD - 1);
    }

    /** The room that a row's value, old value and remark want on one line. */
    public double valueWidth(Row row) {
        double old = row.old() == null ? 0 : builder.width(DisplayText.value(row.old()), size.value()) + 14;
        double remark =
                row.remarks().isEmpty() ? 0 : builder.width(row.remarks().get(0), TextStyle.SMALL) + 10;
        return Math.ceil(builder.width(value(row), size.value()) + old + remark) + 2 * PAD;
    }

    private String value(Row row) {
        Set<String> toggled = snapshot.options().interaction().toggled();
        RecordText record = row.record();
        String value = DisplayText.value(asBytes(row.event())
                .map(at -> at.bytes().valueHex(at.record()))
                .map(Hex::spaced)
                .orElse(record.value()));
        return toggled.contains(Interaction.HEADERS) && !record.headers().isEmpty()
                ? value + " · " + DisplayText.headerList(record)
                : value;
    }

    /** The record whose bytes stand for this event's value, if bytes are asked for. A row has those of its changelog record. */
    private Optional<Fact.Appended> asBytes(Event event) {
        ViewOptions options = snapshot.options();
        if (event.fact() instanceof Fact.Appended at) {
            return Optional.of(at)
                    .filter(any -> options.interaction().toggled().contains(Interaction.BYTES)
                            || options.showsBytesOf(at.topic(), true));
        }
        if (inFlight || !(event.fact() instanceof RowChanged row) || !options.showsBytesOf(row.store(), false)) {
            return Optional.empty();
        }
        return Stream.concat(Lineage.next(snapshot.trace(), event.id()), Lineage.causes(snapshot.trace(), event.id()))
                .flatMap(near -> near.as(Fact.Appended.class).stream())
                .filter(at ->
                        at.topic().equals(snapshot.plan().store(row.store()).changelog()))
                .findFirst();
    }

    public double width(Row row) {
        return tabWidth(row.record()) + valueWidth(row);
    }

    /** A long key and a long value share a card that is too narrow for both. */
    public double tabWithin(Row row, double width) {
        double value = valueWidth(Row.of("", row.event(), row.record()));
        return Math.min(tabWidth(row.record()), Math.floor(Math.max(width * 0.45, width - value)));
    }

    /** The height that a row wants where its value has this much room. */
    public double height(Row row, double room) {
        List<String> lines = lines(row, room, MOST_LINES);
        return size.height() + (lines.size() - (oldFitsAfter(lines, row, room) ? 1 : 0)) * size.line();
    }

    private List<String> lines(Row row, double room, int most) {
        return builder.drawingStyle.measurer().wrap(value(row), size.value(), room - 2 * PAD + 1, most);
    }

    private boolean oldFitsAfter(List<String> lines, Row row, double room) {
        return row.old() == null
                || builder.width(lines.get(lines.size() - 1) + DisplayText.value(row.old()), size.value()) + 8
                        <= room - 2 * PAD + 1;
    }

    /** A record on a tape, in a tray or on the time axis. */
    public Card chip(String key, String group, Rect box, Row row) {
        RecordText record = row.record();
        double tab = tabWithin(row, box.width());
        boolean solid = row.standing() == Standing.PRESENT && record.key() != null;
        BoxStyle style = row.standing() == Standing.PRESENT
                ? BoxStyle.filled(tint(record), 5)
                : BoxStyle.filled(colours.panel(), 5).outlined(colours.border(), 1);
        if (record.value() == null) style = BoxStyle.filled(colours.panel(), 5).dashed(colours.text(), 1.2);
        if (row.standing() == Standing.GONE) {
            style = BoxStyle.filled(colours.panel(), 5).dashed(colours.border(), 1.2);
        }
        List<Caption> captions = new ArrayList<>();
        builder.line(captions, PAD - 2, tab - PAD + 2, firstLine(box))
                .centred(
                        DisplayText.key(record),
                        size.key(),
                        solid ? colours.panel() : row.standing() == Standing.GONE ? colours.muted() : ink(record));
        int tabFill = solid
                ? ink(record)
                : record.key() == null
                        ? colours.border()
                        : row.standing() == Standing.GONE ? colours.well() : tint(record);
        return card(
                key,
                group,
                box,
                style.withTab(tab, record.key() == null ? Palette.translucent(tabFill, 0.4) : tabFill),
                captions,
                row);
    }

    /** A row of a grid, whose rows share the width of the key's column. */
    public Card cells(String key, String group, Rect box, Row row, double tab) {
        boolean missing = row.standing() == Standing.MISSING;
        BoxStyle style = missing
                ? BoxStyle.filled(colours.panel(), 0).dashed(colours.bad(), 1.8).withTab(tab, colours.panel())
                : BoxStyle.filled(colours.panel(), 0)
                        .outlined(colours.border(), 1)
                        .withTab(tab, row.standing() == Standing.GONE ? colours.well() : tint(row.record()));
        List<Caption> captions = new ArrayList<>();
        builder.line(captions, PAD, tab - 3, firstLine(box))
                .add(
                        DisplayText.key(row.record()),
                        size.key(),
                        ink(row.record()),
                        tab,
                        row.standing() == Standing.GONE);
        return card(key, group, box, style, captions, row);
    }

    private int lineCount(Rect box) {
        return Math.max(1, (int) ((box.height() - size.height() + 0.5) / size.line()) + 1);
    }

    private double firstLine(Rect box) {
        return (box.height() - (lineCount(box) - 1) * size.line()) / 2;
    }

    private Card card(String key, String group, Rect box, BoxStyle style, List<Caption> captions, Row row) {
        double room = box.width() - style.tab();
        List<String> lines = new ArrayList<>(lines(row, room, Math.min(MOST_LINES, lineCount(box))));
        if (!oldFitsAfter(lines, row, room) && lines.size() < lineCount(box)) lines.add("");
        int colour = row.standing() == Standing.MISSING
                ? colours.bad()
                : row.standing() == Standing.PRESENT ? colours.text() : colours.muted();
        for (int i = 0; i < lines.size(); i++) {
            CaptionLine line =
                    builder.line(captions, style.tab() + PAD, box.width() - PAD + 1, firstLine(box) + i * size.line());
            line.add(lines.get(i), size.value(), colour, room, row.standing() == Standing.GONE);
            if (i < lines.size() - 1) continue;
            String old = row.old() == null ? "" : DisplayText.value(row.old());
            // The old value matters more than a remark.
            double spare = line.room() - (old.isEmpty() ? 0 : builder.width(old, size.value()) + 8);
            line.remarkOneOf(
                    row.remarks().stream()
                            .filter(words -> builder.width(words, TextStyle.SMALL) <= spare)
                            .toList(),
                    TextStyle.SMALL,
                    colour(row.tone()));
            line.remark(old, size.value(), colours.muted(), true);
        }
        Event event = row.event();
        String description = RecordLabels.of(snapshot.plan(), event) + (snapshot.sentByUser(event) ? ", yours" : "");
        return new Card(
                key, group, Layer.CARD, box, style, captions, event.id(), new SelectEvent(event.id()), description, 1);
    }

    /** Adds a card with its marks. */
    public void add(Card card) {
        add(card, true);
    }

    /** {@code ringed} is false for a card that only labels what stands beside it. */
    public void add(Card card, boolean ringed) {
        builder.add(card);
        Event event = snapshot.trace().event(card.event());
        boolean moved = !(event.fact() instanceof RowChanged row && row.write() == Write.ON_DISK)
                && !(event.fact() instanceof LookedUp)
                && !(event.fact() instanceof Fetched)
                && !(event.fact() instanceof Flushed)
                && !(event.fact() instanceof Fact.Replayed)
                && !(event.fact() instanceof Removed);
        if (ringed && moved && snapshot.inThisStep(event.id())) {
            ring(card, card.boxStyle().radius() == 0 ? ink(event.record()) : colours.text(), event.id());
        }
        if (snapshot.differs(event)) builder.differs(card.key(), card.group(), card.box(), event.id());
    }

    public void ring(Card card, int colour, int event) {
        builder.mark(
                card.key() + "/ring/" + event,
                card.group(),
                Layer.MARK,
                card.box().grown(card.boxStyle().dashed() ? 2.5 : 1),
                BoxStyle.filled(0, card.boxStyle().radius() + 1)
                        .outlined(colour, card.boxStyle().radius() == 0 ? 2.8 : 2),
                event);
    }

    /** A record in flight, centred on the origin. */
    public Card flying(String key, Event carried) {
        Row row = Row.of("", carried, carried.record());
        RecordCards moving = new RecordCards(builder, snapshot, size, true);
        Card chip = moving.chip(
                key, "", Rect.around(0, 0, Math.min(WIDEST_FLYING, moving.width(row)), size.height() + 2), row);
        return new Card(
                "flying/" + key,
                "",
                Layer.FLYING,
                chip.box(),
                chip.boxStyle().outlined(colours.text(), 1.6),
                chip.captions(),
                Event.NONE,
                null,
                "",
                1);
    }
}
