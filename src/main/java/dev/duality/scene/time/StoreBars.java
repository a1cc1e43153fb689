package dev.duality.scene.time;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.duality.scene.parts.Row;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Cached;
import dev.duality.trace.Fact.InStore;
import dev.duality.trace.Fact.RowChanged;
import dev.duality.trace.OperatorTiming.WindowKind;
import dev.duality.trace.OperatorTiming.Windowing;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.StoreKind;
import dev.duality.trace.TaskRef;
import dev.duality.trace.Trace;
import dev.duality.trace.causes.WindowStatus;
import dev.duality.trace.findings.WaitFindings;
import dev.duality.trace.values.RecordText;
import dev.duality.trace.values.TimeSpan;
import dev.duality.trace.values.Write;
import dev.duality.trace.words.DisplayText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one task's share of a store holds over the steps in view, as bars along the axis. */
final class StoreBars {
    private static final int MOST = 60;

    /**
     * @param row how it reads now; null for one that is still to come, or has gone, and only keeps its place
     * @param from with {@code until}, the steps in which it is on show
     * @param tail a stretch after it: a window's grace, or a session's gap
     */
    record Bar(
            String id, TimeSpan span, Row widest, @Nullable Row row, int from, int until, long tail, String tailName) {}

    private StoreBars() {}

    static List<Bar> of(TimeCanvas canvas, StoreInfo store, TaskRef task) {
        return switch (store.kind()) {
            case VERSIONED -> versions(canvas.snapshot(), store, task);
            case KEY_VALUE -> plain(canvas.snapshot(), store, task);
            default -> written(canvas, store, task);
        };
    }

    /** A window that has expired from its store stays on show, closed. One that was deleted stays for that step. */
    private static List<Bar> written(TimeCanvas canvas, StoreInfo store, TaskRef task) {
        Map<String, List<Event>> histories = canvas.visible()
                .where(fact ->
                        (fact instanceof Cached || (fact instanceof RowChanged row && row.write() != Write.EXPIRE))
                                && ((InStore) fact).store().equals(store.name())
                                && ((InStore) fact).task().equals(task))
                .collect(groupingBy(
                        event -> String.valueOf(event.record().fullKey()), LinkedHashMap::new, Collectors.toList()));
        List<Bar> bars = histories.entrySet().stream()
                .map(history -> bar(canvas.snapshot(), store, history.getKey(), history.getValue()))
                .toList();
        int end = Math.min(
                bars.size(),
                (int) bars.stream()
                                .filter(bar -> bar.from() <= canvas.snapshot().step())
                                .count()
                        + MOST / 2);
        return bars.subList(Math.max(0, end - MOST), end);
    }

    private static Bar bar(StepSnapshot snapshot, StoreInfo store, String id, List<Event> history) {
        Trace trace = snapshot.trace();
        Event last = history.get(history.size() - 1);
        RecordText first = history.get(0).record();
        TimeSpan span = requireNonNullElse(first.window(), new TimeSpan(first.timestamp(), first.timestamp()));
        Row row = history.stream()
                .filter(event -> snapshot.state().includes(event.id()))
                .reduce((a, b) -> b)
                .filter(event -> event.record().value() != null || snapshot.inThisStep(event.id()))
                .map(event -> row(snapshot, store, event))
                .orElse(null);
        Event longest = history.stream()
                .max(Comparator.comparingInt(
                        event -> DisplayText.value(shown(event).value()).length()))
                .orElseThrow();
        Row widest = Row.of("", longest, shown(longest))
                .remarking(
                        Row.Tone.QUIET,
                        store.kind() == StoreKind.BUFFER ? "waits for " + Times.time(span.end()) + " " : "in grace");
        // A session may be a single instant, and a wide label beside it would pass for the window.
        if (store.kind() == StoreKind.SESSION) widest = widest.remarking(Row.Tone.QUIET);
        int until = last.record().value() == null ? trace.stepOf(last.id()) : Integer.MAX_VALUE;
        Optional<Windowing> windows =
                snapshot.plan().windowing(store.name()).filter(any -> span.end() != Long.MAX_VALUE);
        boolean session =
                windows.filter(kind -> kind.kind() == WindowKind.SESSION).isPresent();
        long tail = windows.map(kind -> span.end() + (session ? kind.size() : kind.grace()))
                .orElse(span.end());
        return new Bar(
                id, span, widest, row, trace.stepOf(history.get(0).id()), until, tail, session ? "gap" : "grace");
    }

    /** The bar shows the window, so the key need not. A row that was deleted shows what it had. */
    private static RecordText shown(Event event) {
        RecordText record = event.record().withWindow(null);
        return record.value() != null
                ? record
                : record.withValue(event.fact() instanceof RowChanged row ? row.old() : ((Cached) event.fact()).old());
    }

    private static Row row(StepSnapshot snapshot, StoreInfo store, Event event) {
        Row row = Row.of("", event, shown(event));
        if (event.record().value() == null) {
            return row.standing(Row.Standing.GONE)
                    .remarking(Row.Tone.QUIET, store.kind() == StoreKind.BUFFER ? "has left" : "merged");
        }
        if (snapshot.asking()) {
            TimeSpan window = event.record().window();
            boolean closed = WindowStatus.of(snapshot.plan(), snapshot.state(), (InStore) event.fact())
                    .filter(status -> status.state() == WindowStatus.State.CLOSED)
                    .isPresent();
            return window == null
                    ? row
                    : row.standing(closed ? Row.Standing.FADED : Row.Standing.PRESENT)
                            .remarking(Row.Tone.QUIET, window.toString().replace("T00:00:00Z", ""));
        }
        if (store.kind() == StoreKind.BUFFER) {
            return row.remarking(
                    Row.Tone.WAITING,
                    new WaitFindings(snapshot.trace(), snapshot.state())
                            .ofRow(event)
                            .label(),
                    "waits");
        }
        return WindowStatus.of(snapshot.plan(), snapshot.state(), (InStore) event.fact())
                .map(status -> {
                    String state = Wording.of(status.state()).replace('-', ' ');
                    boolean closed = status.state() == WindowStatus.State.CLOSED;
                    return row.standing(closed ? Row.Standing.FADED : Row.Standing.PRESENT)
                            .remarking(
                                    closed
                                            ? Row.Tone.QUIET
                                            : status.state() == WindowStatus.State.OPEN
                                                    ? Row.Tone.GOOD
                                                    : Row.Tone.WAITING,
                                    (event.record().window() + " · " + state).replace("T00:00:00Z", ""),
                                    state);
                })
                .orElse(row);
    }

    private static List<Bar> versions(StepSnapshot snapshot, StoreInfo store, TaskRef task) {
        List<Event> all = snapshot.state().versions(store.name()).of(task);
        List<Event> versions = IntStream.range(Math.max(0, all.size() - MOST), all.size())
                .mapToObj(all::get)
                .sorted(Comparator.comparing(
                                (Event event) -> String.valueOf(event.record().key()))
                        .thenComparingLong(event -> event.record().timestamp()))
                .toList();
        List<Bar> bars = new ArrayList<>();
        for (int i = 0; i < versions.size(); i++) {
            RecordText record = versions.get(i).record();
            boolean followed = i + 1 < versions.size()
                    && Objects.equals(versions.get(i + 1).record().key(), record.key());
            long until = followed ? versions.get(i + 1).record().timestamp() : Long.MAX_VALUE;
            Row row = Row.of("", versions.get(i), record)
                    .standing(until <= expiryTime(snapshot, store, task) ? Row.Standing.FADED : Row.Standing.PRESENT);
            bars.add(new Bar(
                    record.key() + "@" + record.timestamp(),
                    new TimeSpan(record.timestamp(), until),
                    row,
                    row,
                    0,
                    0,
                    0,
                    ""));
        }
        return bars;
    }

    /** A table with no versions gives its one value to a lookup from any time. */
    private static List<Bar> plain(StepSnapshot snapshot, StoreInfo store, TaskRef task) {
        return Stream.of(snapshot.state().dirty(store.name()), snapshot.state().rows(store.name()))
                .flatMap(rows -> rows.of(task).stream().limit(MOST))
                .map(event -> event.record().key())
                .distinct()
                .flatMap(key -> snapshot.state().currentRow(store.name(), task, key).stream())
                .map(event -> Row.of("", event, event.record()).remarking(Row.Tone.QUIET, "last written"))
                .map(row -> new Bar(
                        String.valueOf(row.record().key()),
                        new TimeSpan(Long.MIN_VALUE, Long.MAX_VALUE),
                        row,
                        row,
                        0,
                        0,
                        0,
                        ""))
                .toList();
    }

    /** The time up to which a join's or versioned store has expired its rows, or -1: its newest timestamp less its retention. */
    static long expiryTime(StepSnapshot snapshot, StoreInfo store, TaskRef task) {
        long newest = snapshot.state().newestTimestamp(store.name(), task);
        return newest < 0 ? -1 : newest - store.retention();
    }
}
