package dev.duality.scene.parts;

import dev.duality.lesson.Action;
import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Caption;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.support.Times;
import dev.duality.trace.Event;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.ApplicationReset;
import dev.duality.trace.Fact.Cleaned;
import dev.duality.trace.Fact.Committed;
import dev.duality.trace.Fact.Failed;
import dev.duality.trace.Fact.Flushed;
import dev.duality.trace.Fact.InstanceStarted;
import dev.duality.trace.Fact.InstanceStopped;
import dev.duality.trace.Fact.Paused;
import dev.duality.trace.Fact.Refused;
import dev.duality.trace.Fact.Resumed;
import dev.duality.trace.Fact.Rolled;
import dev.duality.trace.Fact.TaskStarted;
import dev.duality.trace.Fact.WallClock;
import dev.duality.trace.Plan;
import dev.duality.trace.Recovery;
import dev.duality.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says on the stage what a step did that was not a record: a commit, a restart, a pass of the cleaner. */
public final class StepNotice {
    public static final double HEIGHT = 26;

    private static final int MOST_PARTS = 3;
    private static final String FAILED = "failed";

    private StepNotice() {}

    /** The room that the notice has in every nearby step, so that what is under it stays still. */
    public static double height(Trace trace, NearbySteps steps) {
        boolean stopped = trace.state(steps.first()).failure().isPresent()
                || trace.state(steps.first()).paused();
        return stopped || steps.steps().anyMatch(step -> !words(trace, step).isEmpty()) ? HEIGHT : 0;
    }

    public static void draw(PictureBuilder builder, StepSnapshot snapshot, Rect room) {
        if (room.height() == 0) return;
        List<String> words = snapshot.asking() ? List.of() : words(snapshot.trace(), snapshot.step());
        String done = words.stream().filter(part -> !part.equals(FAILED)).collect(Collectors.joining(" · "));
        String text = done.isEmpty() ? (snapshot.state().paused() ? "Paused" : "") : "This step: " + done;
        Optional<Failed> failure = snapshot.state().failure();
        if (failure.isEmpty()) {
            if (!text.isEmpty()) builder.add(card(builder, "notice/" + text, text, false, Event.NONE, room));
            return;
        }
        int event = snapshot.firstOf(Failed.class::isInstance);
        String key = "notice/failed/" + snapshot.step();
        // What the step does is told first, so that a restart that fails again is seen to start.
        if (event != Event.NONE && !text.isEmpty()) {
            builder.motion().earlierLook(card(builder, key, text, false, Event.NONE, room));
            builder.motion().pauseFor(event);
        }
        builder.add(card(
                builder,
                event == Event.NONE ? "notice/failed" : key,
                "✗ Stopped: " + failure.get().message().split("\\. |\\R", 2)[0],
                true,
                event,
                room));
    }

    private static Card card(PictureBuilder builder, String key, String text, boolean failed, int event, Rect room) {
        int ink = failed ? builder.colours.bad() : builder.colours.accent();
        // Where room is short, what says least goes first.
        String brief = builder.width(text, RowSize.SMALL.key()) + 22 <= room.width()
                ? text
                : text.replaceFirst("^This step: |(?<=: )\\w+Exception: ", "");
        TextStyle style = builder.width(brief, RowSize.SMALL.key()) + 22 <= room.width()
                ? RowSize.SMALL.key()
                : TextStyle.SMALL_BOLD;
        int cut = brief.indexOf(' ');
        String start = brief.substring(0, cut + 1);
        String shown = start
                + builder.drawingStyle
                        .measurer()
                        .fitEnds(brief.substring(cut + 1), style, room.width() - 22 - builder.width(start, style));
        List<Caption> captions = new ArrayList<>();
        Rect box = new Rect(room.x(), room.y(), Math.min(room.width(), builder.width(shown, style) + 22), HEIGHT - 5);
        builder.line(captions, 10, box.width() - 10, box.height() / 2).add(shown, style, ink);
        BoxStyle ground = BoxStyle.filled(failed ? builder.colours.panel() : builder.colours.accentTint(), 0)
                .withTab(3, ink);
        return new Card(key, "notice", Layer.CARD, box, ground, captions, event, null, text, 1);
    }

    /** Of a class, such as a handler, only its own name.  */
    private static String deployment(Map<String, String> changes) {
        return changes.isEmpty()
                ? "a new version is deployed, over the same topics and disks"
                : changes.entrySet().stream()
                        .map(change -> change.getValue().isEmpty()
                                ? change.getKey()
                                : change.getKey() + "="
                                        + change.getValue().replaceFirst("^([a-z]\\w*\\.)+(?=[A-Z])", ""))
                        .collect(Collectors.joining(", ", "deployed with ", ""));
    }

    private static List<String> words(Trace trace, int step) {
        List<Event> events = NearbySteps.sample(trace, step);
        if (Event.facts(events, ApplicationReset.class).findAny().isPresent()) {
            return List.of("a reset wipes stores and changelogs, and reads the input again");
        }
        Optional<String> replanned = Event.facts(events, Recovery.Replanned.class)
                .findFirst()
                .map(change -> change.by() == Action.Kind.DEPLOY
                        ? deployment(change.changes())
                        : "more partitions; the records stay where they are");
        if (replanned.isPresent()) return List.of(replanned.get());
        boolean sends = events.stream()
                .anyMatch(event -> event.cause() == Event.NONE
                        && (event.fact() instanceof Appended || event.fact() instanceof Refused));
        return events.stream()
                .flatMap(event -> words(trace, step, events, sends, event.fact()).stream())
                .distinct()
                .limit(MOST_PARTS)
                .toList();
    }

    private static Optional<String> words(Trace trace, int step, List<Event> events, boolean sends, Fact fact) {
        if (fact instanceof WallClock clock
                && !sends
                && clock.time() > trace.state(step - 1).wallClock()) {
            return Optional.of("the wall clock moves on "
                    + Times.spoken(clock.time() - trace.state(step - 1).wallClock()) + ", to "
                    + Times.brief(clock.time()));
        }
        if (fact instanceof Committed commit) {
            // It came before the step's record, and would seem to have taken that along.
            if (sends
                    && commit.reason() == Committed.Reason.INTERVAL
                    && events.stream()
                            .noneMatch(event -> event.fact() instanceof Flushed
                                    || event.fact() instanceof Recovery.OffsetCommitted)) {
                return Optional.empty();
            }
            return Optional.of(
                    switch (commit.reason()) {
                        case STEP -> "commit";
                        case INTERVAL -> "commit, since its interval is over";
                        case REQUEST -> "commit, since the code asks for one";
                    });
        }
        if (fact instanceof Recovery.Crashed crash) return Optional.of("instance " + crash.instance() + " crashes");
        if (fact instanceof Recovery.Marker marker && !marker.committed()) {
            return Optional.of("its transaction is aborted");
        }
        if (fact instanceof Recovery.Promoted standby) {
            return Optional.of("the standby on instance " + standby.instance() + " takes over");
        }
        if (fact instanceof TaskStarted start
                && events.stream()
                        .anyMatch(event -> event.fact() instanceof Recovery.Promoted standby
                                && standby.task().equals(start.task()))) {
            return Optional.empty();
        }
        if (fact instanceof InstanceStopped stop) {
            boolean returns =
                    Event.facts(events, InstanceStarted.class).anyMatch(start -> start.instance() == stop.instance());
            boolean hasDisk = trace.plan().stores().values().stream().anyMatch(Plan.StoreInfo::persistent);
            String disk = !hasDisk ? "" : stop.diskKept() ? ", with its disk kept" : ", with its disk lost";
            boolean crashed =
                    Event.facts(events, Recovery.Crashed.class).findAny().isPresent();
            boolean commits = !crashed
                    && Event.facts(events, Recovery.OffsetCommitted.class)
                            .anyMatch(at -> at.offset()
                                    > Math.max(
                                            0,
                                            trace.state(step - 1)
                                                    .log(at.topic(), at.partition())
                                                    .reading()
                                                    .committed()));
            return Optional.of("instance " + stop.instance() + (commits ? " commits, and" : "")
                            + (returns ? " restarts" + disk : " stops"))
                    .filter(any -> returns || !crashed);
        }
        if (fact instanceof InstanceStarted start
                && !trace.state(step - 1).instances().contains(start.instance())) {
            return Optional.of("instance " + start.instance() + " starts");
        }
        if (fact instanceof TaskStarted start && start.previous() != 0 && start.previous() != start.instance()) {
            return Optional.of(
                    "task " + start.task() + " moves from instance " + start.previous() + " to " + start.instance());
        }
        if (fact instanceof Rolled roll) return Optional.of(roll.topic() + " rolls, and starts a new segment");
        if (fact instanceof Cleaned pass) {
            return Optional.of((trace.plan().topic(pass.topic()).cleanupPolicy().contains("delete")
                            ? "retention and the cleaner pass over "
                            : "the cleaner passes over ")
                    + pass.topic());
        }
        if (fact instanceof Paused) return Optional.of("paused");
        if (fact instanceof Resumed) return Optional.of("resumed");
        return fact instanceof Failed ? Optional.of(FAILED) : Optional.empty();
    }
}
