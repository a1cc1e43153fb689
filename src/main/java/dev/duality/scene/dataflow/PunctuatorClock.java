package dev.duality.scene.dataflow;

import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.gates.Gate;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.trace.Fact;
import dev.duality.trace.Fact.Punctuated;
import dev.duality.trace.Fact.StreamTime;
import dev.duality.trace.Fact.WallClock;
import dev.duality.trace.Schedule;
import dev.duality.trace.TaskRef;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** By a processor: the clock that its next punctuator goes by, and when that is due. */
record PunctuatorClock(PictureBuilder builder, StepSnapshot snapshot, FloorPlan floor) {
    /** The same in every step, so that the words change in place while they are watched. */
    private static final double WIDTH = 150;

    private static final double LINE = 15;

    void draw(Spot spot, Gate gate, List<TaskRef> tasks) {
        for (TaskRef task : tasks) {
            snapshot.state().schedules(task).stream()
                    .filter(schedule -> gate.has(schedule.node()))
                    .findFirst()
                    .ifPresent(schedule ->
                            place(spot).ifPresent(box -> draw("clock/" + spot.group(), box, task, schedule)));
        }
    }

    /** Over the gate, or else under or beside its store. */
    private Optional<Rect> place(Spot spot) {
        Rect gate = floor.rect(spot);
        Rect room = floor.arrangement.room();
        double left = gate.centreX() - WIDTH / 2;
        Stream<Rect> byStores = floor.rects().entrySet().stream()
                .filter(held -> floor.parent(held.getKey()).equals(Optional.of(spot)))
                .map(Map.Entry::getValue)
                .flatMap(store -> Stream.of(
                        new Rect(left, store.bottom() + 4, WIDTH, 2 * LINE),
                        new Rect(store.right() + 4, store.bottom() - 2 * LINE, WIDTH, 2 * LINE)));
        return Stream.concat(Stream.of(new Rect(left, gate.y() - 2 * LINE - 3, WIDTH, 2 * LINE)), byStores)
                .filter(box -> room.contains(box.x(), box.y())
                        && room.contains(box.right(), box.bottom())
                        && builder.free(box))
                .findFirst();
    }

    /** The clock passes the time that was due, and only then does the call set the next one. */
    private void draw(String key, Rect box, TaskRef task, Schedule schedule) {
        long now = schedule.wallClock()
                ? snapshot.state().wallClock()
                : snapshot.state().streamTime(task);
        if (now <= 0) return;
        line(
                key,
                box.withHeight(LINE),
                (schedule.wallClock() ? "wall clock " : "stream time ") + Times.brief(now),
                fact -> schedule.wallClock()
                        ? fact instanceof WallClock
                        : fact instanceof StreamTime moved && moved.task().equals(task));
        line(
                key + "/due",
                box.inset(0, LINE, 0),
                "next call " + Times.brief(schedule.due()),
                fact -> fact instanceof Punctuated call && call.task().equals(task));
    }

    private void line(String key, Rect box, String words, Predicate<Fact> changer) {
        int event = snapshot.firstOf(changer);
        builder.motion().pauseFor(event);
        builder.write(key, "", box, event, line -> line.centred(words, TextStyle.SMALL_BOLD, builder.colours.accent()));
    }
}
