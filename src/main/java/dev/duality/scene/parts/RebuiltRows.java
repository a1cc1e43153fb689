package dev.duality.scene.parts;

import dev.duality.trace.Event;
import dev.duality.trace.Fact.Replayed;
import dev.duality.trace.Fact.Restoring;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.Recovery;
import dev.duality.trace.TaskRef;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.Write;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a step that restores or resets a store does to its rows. */
final class RebuiltRows {
    private static final int MOST_SEARCHED = 100;

    private final StepSnapshot snapshot;
    private final List<Event> replays = new ArrayList<>();
    private final Set<List<Object>> wiped = new HashSet<>();
    private final Set<TaskRef> promoted = new HashSet<>();
    private final boolean reset;

    RebuiltRows(StepSnapshot snapshot, boolean reset) {
        this.reset = reset;
        this.snapshot = snapshot;
        for (Event event : snapshot.events()) {
            if (event.fact() instanceof Replayed) replays.add(event);

            if (event.fact() instanceof Recovery.Promoted standby) promoted.add(standby.task());
            if (event.fact() instanceof Restoring restore && !restore.fromDisk()) {
                wiped.add(List.of(restore.store(), restore.task()));
            }
            // A store with no changelog has no offset to go on from, although its files may have stayed.
            if (event.fact() instanceof RowChanged row && row.write() == Write.ON_DISK) {
                wiped.remove(List.of(row.store(), row.task()));
            }
        }
    }

    boolean promoted(TaskRef task) {
        return promoted.contains(task);
    }

    /** Whether a task's share of a store started this step empty. */
    boolean wiped(String store, TaskRef task) {
        return reset || (wiped.contains(List.of(store, task)) && !promoted(task));
    }

    private Stream<Event> replays(String store, TaskRef task) {
        return replays.subList(Math.max(0, replays.size() - MOST_SEARCHED), replays.size()).stream()
                .filter(event -> event.fact() instanceof Replayed replay
                        && replay.store().equals(store)
                        && replay.task().equals(task));
    }

    /** The changelog's records of one row that were read before an event. */
    List<Event> replays(String store, TaskRef task, RecordText row, Event before) {
        return replays(store, task)
                .filter(event ->
                        event.id() < before.id() && event.record().keyOnly().equals(row.keyOnly()))
                .toList();
    }

    /** The rows that the store does not have again: those that a replayed tombstone deleted, and those that nothing brought back. */
    List<Row> missing(String store, TaskRef task, int most) {
        if (!wiped(store, task) || snapshot.state().paused()) return List.of();
        Map<String, Row> missing = new LinkedHashMap<>();
        snapshot.trace().state(snapshot.step() - 1).rows(store).of(task).stream()
                .limit(MOST_SEARCHED)
                .map(row -> gone(task, row, row.record(), "lost: nothing rebuilt it", "lost")
                        .changedBy(snapshot.events()
                                .get(snapshot.events().size() - 1)
                                .id()))
                .forEach(row -> missing.put(row.id(), row));
        replays(store, task)
                .filter(replay -> replay.record().value() == null)
                .map(replay -> gone(
                        task,
                        replay,
                        replays(store, task, replay.record(), replay).stream()
                                .reduce((first, last) -> last)
                                .orElse(replay)
                                .record(),
                        "deleted again",
                        "deleted"))
                .forEach(row -> missing.put(row.id(), row));
        return missing.values().stream()
                .filter(row -> Stream.of(
                                snapshot.state().rows(store), snapshot.state().dirty(store))
                        .allMatch(rows -> rows.of(task, row.record().key()).isEmpty()))
                .limit(most)
                .toList();
    }

    private static Row gone(TaskRef task, Event event, RecordText last, String... wordings) {
        return Row.of(Rows.id(task, last), event, last)
                .standing(Row.Standing.GONE)
                .remarking(Row.Tone.QUIET, wordings);
    }
}
