package dev.duality.scene.panels;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.trace.Event;
import dev.duality.trace.PartitionLog;
import dev.duality.trace.Recovery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToDoubleFunction;

/** What a log's tape has beside its records: the markers of transactions, and the committed offset. */
record LogMarks(PictureBuilder builder, String group, PartitionLog log) {
    /** {@code label} is the height of the line above it. */
    void marker(Event event, Recovery.Marker marker, Rect box, double label) {
        int colour = marker.committed() ? builder.colours.good() : builder.colours.bad();
        String key = group + "/" + event.id();
        builder.motion().pauseFor(event.id());
        String word = marker.committed() ? "COMMIT" : "ABORT";
        List<Caption> captions = new ArrayList<>();
        builder.line(captions, 2, box.width() - 2, box.height() / 2)
                .centred(word, TextStyle.SMALL_BOLD, builder.colours.panel());
        builder.add(new Card(
                key,
                group,
                Layer.CARD,
                box,
                BoxStyle.filled(colour, 0),
                captions,
                event.id(),
                null,
                word + " marker at offset " + marker.offset(),
                1));
        builder.write(
                key + "/offset",
                group,
                new Rect(box.x() + 1, box.y() - label - 1, box.width() - 2, label - 2),
                event.id(),
                line -> line.add("offset " + marker.offset(), TextStyle.SMALL, builder.colours.muted()));
    }

    /** A line before the first record that a crash would repeat, if that place is in sight. {@code commit} is this step's, if it has one. */
    void committedOffset(int first, int last, LongToDoubleFunction edge, Rect tape, int commit) {
        int index = log.indexOf(log.reading().committed());
        if (log.reading().committed() < 0 || index < first || index > last) return;
        builder.motion().pauseFor(commit);
        builder.mark(
                group + "/committed",
                group,
                Layer.MARK,
                new Rect(edge.applyAsDouble(index) - 2, tape.y() - 3, 4, tape.height() + 6),
                BoxStyle.filled(builder.colours.accent(), 2),
                commit);
    }
}
