package dev.duality.scene.parts;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Curve;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Route;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.Shape.Link;
import dev.duality.scene.draw.TextStyle;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Fact.HasRecord;
import dev.duality.trace.Plan.NodeInfo;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.causes.Lineage;
import dev.duality.trace.words.DisplayText;
import java.util.stream.Stream;

/** For a view with no pipes: marks a failure at a source or a sink, neither of which has a gate to turn red. */
record FailureMarks(PictureBuilder builder, StepSnapshot snapshot) {
    void draw() {
        int failure = snapshot.firstOf(Failed.class::isInstance);
        if (failure == Event.NONE) return;
        String name = ((Failed) snapshot.trace().event(failure).fact()).node();
        if (name.isEmpty()) return;
        NodeInfo node = snapshot.plan().node(name);
        if (node.role() == Role.SOURCE) {
            Lineage.nearestRecord(snapshot.trace(), failure)
                    .flatMap(record -> builder.cardOf(record.id()))
                    .ifPresent(card -> unread(failure, card));
        } else if (node.role() == Role.SINK) {
            node.topics().stream()
                    .flatMap(topic -> builder.box("topic:" + topic).stream())
                    .findFirst()
                    .ifPresent(tape -> unwritten(failure, tape));
        }
    }

    /** A record that cannot be read reaches no panel, so it gets a short way of its own, which ends in the failure. */
    private void unread(int failure, Card card) {
        Rect panel = builder.panelOf(card);
        double x = card.box().centreX();
        Route way = Route.of(Curve.straight(x, card.box().bottom(), x, panel.bottom() + 13));
        String words = "✗ the deserializer throws";
        builder.motion().pauseFor(failure);
        builder.add(Link.line("failure/" + failure, way, builder.colours.bad(), 2.6, failure));
        builder.label(
                "failure/" + failure + "/name",
                words,
                builder.colours.bad(),
                Stream.of(new Curve.Point(x + builder.width(words, TextStyle.SMALL_BOLD) / 2 - 8, panel.bottom() + 13)),
                panel.inset(0, 0, -PictureBuilder.GUTTER),
                failure);
    }

    private void unwritten(int failure, Rect tape) {
        String record = Lineage.causes(snapshot.trace(), failure)
                .filter(cause -> cause.fact() instanceof HasRecord)
                .findFirst()
                .map(cause -> Wording.shortened(DisplayText.record(cause.record()), 16) + " ")
                .orElse("");
        builder.motion().pauseFor(failure);
        builder.mark(
                "failure/" + failure, "", Layer.MARK, tape, BoxStyle.NONE.dashed(builder.colours.bad(), 2.6), failure);
        builder.label(
                "failure/" + failure + "/name",
                "✗ " + record + "cannot be written",
                builder.colours.bad(),
                Stream.of(
                        tape.withHeight(40).centre(),
                        tape.centre(),
                        tape.inset(0, tape.height() - 20, 0).centre()),
                tape,
                failure);
    }
}
