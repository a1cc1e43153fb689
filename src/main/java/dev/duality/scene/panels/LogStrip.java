package dev.duality.scene.panels;

import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Card;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.parts.ListBox;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RecordCards;
import dev.duality.scene.parts.Row;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.Rows;
import dev.duality.scene.parts.StageButtons;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.Appended;
import dev.duality.trace.Fact.ApplicationReset;
import dev.duality.trace.Fact.Cleaned;
import dev.duality.trace.Fact.Consumed;
import dev.duality.trace.Fact.Removed;
import dev.duality.trace.Fact.Replayed;
import dev.duality.trace.PartitionLog;
import dev.duality.trace.Plan.TopicInfo;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.Recovery;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A topic's log as a tape from left to right, one for each partition, with its segments, stale records and gaps. */
public final class LogStrip {
    static final double LABEL = 17;
    private static final double GAP = 10;
    private static final double PAD = 8;
    private static final int SAMPLE = 16;

    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final RecordCards records;
    private final Rows rows;
    private final TopicInfo topic;
    private final RowSize size;
    /** By a record's event, the event with which a restore or a reset reads it again. */
    private final Map<Integer, Integer> reread;
    /** This step's pass of the cleaner, if it has one. */
    private final int pass;

    public LogStrip(PictureBuilder builder, StepSnapshot snapshot, String topic, RowSize size) {
        this.builder = builder;
        this.snapshot = snapshot;
        this.topic = snapshot.plan().topic(topic);
        this.size = size;
        records = new RecordCards(builder, snapshot, size);
        rows = new Rows(snapshot, false);
        pass = snapshot.firstOf(Cleaned.class::isInstance);
        reread =
                Event.facts(snapshot.events(), ApplicationReset.class).findAny().isPresent()
                                || snapshot.happened(Replayed.class::isInstance)
                                        .findAny()
                                        .isPresent()
                        ? snapshot.happened(fact -> fact instanceof Replayed || fact instanceof Consumed)
                                .collect(Collectors.toMap(Event::cause, Event::id, Math::min))
                        : Map.of();
    }

    /** A small strip has no room to tell what the cleaner makes of each record. */
    private static boolean detailed(TopicInfo topic, RowSize size) {
        return topic.compacted() && !size.equals(RowSize.SMALL);
    }

    public static double height(TopicInfo topic, RowSize size) {
        double tape = LABEL + size.height() + 9 + (detailed(topic, size) ? 2 * LABEL + 8 : 0);
        return PictureBuilder.titleHeight(size.title()) + topic.partitions() * (tape + 4) - 4;
    }

    /** The box may be higher than {@link #height}; the tapes then share the rest. */
    public void draw(String group, Rect box, String title) {
        Rect inside = builder.titled(
                group,
                box,
                title,
                size.title(),
                notes(),
                StageButtons.ofTopic(snapshot, topic.name(), box.width() > 520));
        double label = topic.partitions() == 1 ? 0 : builder.width("p" + (topic.partitions() - 1), TextStyle.SMALL) + 7;
        List<Rect> tapes = inside.rows(topic.partitions(), 4);
        if (snapshot.otherRunLacks(plan -> plan.topics().containsKey(topic.name()))) {
            builder.differs(
                    group,
                    group,
                    new Rect(
                            box.x(),
                            box.y() - 3,
                            Math.min(box.width() * 0.7, builder.width(title, size.title()) + 10),
                            0),
                    Event.NONE);
        }
        builder.decorate(group, group, Layer.PANEL, inside, BoxStyle.NONE, List.of());
        for (int partition = 0; partition < topic.partitions(); partition++) {
            String own = group + "/" + partition;
            String name = "p" + partition;
            Rect row = tapes.get(partition);
            Rect tape = new Rect(row.x() + label, row.y(), row.width() - label, row.height());
            builder.panel(own, box);
            if (label > 0) {
                builder.write(
                        own + "/name",
                        own,
                        new Rect(row.x(), row.y(), label, row.height()),
                        line -> line.add(name, TextStyle.SMALL, builder.colours.muted()));
            }
            builder.decorate(
                    own + "/tape",
                    own,
                    Layer.PANEL,
                    tape,
                    BoxStyle.filled(builder.colours.panel(), 0)
                            .outlined(builder.colours.muted(), 1.2)
                            .as(BoxStyle.Form.TAPE_ACROSS),
                    List.of());
            tape(own, tape, partition);
        }
    }

    private List<String> notes() {
        List<PartitionLog> logs = snapshot.state().logs(topic.name());
        long lag = snapshot.plan().isRead(topic.name())
                        && !snapshot.plan().isGlobal(topic.name())
                        && snapshot.state().paused()
                ? logs.stream().mapToLong(PartitionLog::lag).sum()
                : 0;
        if (snapshot.plan().isOrphan(topic.name())) return List.of("orphaned: nothing reads it", "orphaned");
        if (lag == 0 && logs.size() == 1 && logs.get(0).reading().committed() >= 0) {
            return List.of("committed offset " + logs.get(0).reading().committed());
        }
        return List.of(
                lag > 0
                        ? "paused · lag " + lag
                        : Wording.count(
                                logs.stream().mapToInt(PartitionLog::size).sum(), "record"));
    }

    private void tape(String group, Rect tape, int partition) {
        PartitionLog log = snapshot.state().log(topic.name(), partition);
        int total = log.entries().size();
        List<Event> coming = snapshot.trace()
                .state(snapshot.nearby().last())
                .log(topic.name(), partition)
                .entries();
        List<Event> sized = coming.size() >= total ? coming : log.entries();
        double wanted = IntStream.range(Math.max(0, sized.size() - SAMPLE), sized.size())
                .mapToDouble(i -> width(sized.get(i)))
                .max()
                .orElse(80);
        // An empty active segment needs room too.
        double room = tape.width() - PAD - ListBox.OPEN_END - (detailed(topic, size) ? 50 : 0) + GAP;
        int visible = Math.max(1, (int) (room / (wanted + GAP)));
        double width = Math.floor(Math.min(
                room - GAP, Math.min(wanted * 1.35, room / Math.max(1, Math.min(sized.size(), visible)) - GAP)));
        long action = Event.facts(snapshot.events(), Removed.class)
                .filter(gone -> gone.topic().equals(topic.name()) && gone.partition() == partition)
                .mapToLong(gone -> log.indexOf(gone.offset()))
                .findFirst()
                .orElse(total);
        int first = Math.max(
                0,
                Math.min(
                        total - visible,
                        snapshot.options().interaction().scrolls().getOrDefault(group, (int) action)));
        int last = Math.min(total, first + visible);
        LongToDoubleFunction left = index -> tape.x() + PAD + (index - first) * (width + GAP);
        double used = LABEL + size.height() + (detailed(topic, size) ? LABEL : 0);
        double top = tape.y() + Math.floor((tape.height() - used - (detailed(topic, size) ? LABEL : 3)) / 2) + LABEL;
        LongToDoubleFunction edge = index -> left.applyAsDouble(index) - GAP / 2;
        LogSegments segments = new LogSegments(
                builder,
                snapshot,
                topic,
                partition,
                snapshot.firstOf(fact -> fact instanceof Cleaned cleaned
                        && cleaned.topic().equals(topic.name())
                        && cleaned.partition() == partition),
                group,
                tape,
                first,
                last,
                edge);
        segments.draw(detailed(topic, size));
        if (topic.kind() != TopicKind.DECLARED && rows.reset()) builder.motion().wipe(group);
        for (int index = first; index < last; index++) {
            record(group, new Rect(left.applyAsDouble(index), top, width, size.height()), log, index);
        }
        new LogMarks(builder, group, log)
                .committedOffset(
                        first,
                        last,
                        edge,
                        tape,
                        snapshot.firstOf(fact -> fact instanceof Recovery.OffsetCommitted at
                                && at.topic().equals(topic.name())
                                && at.partition() == partition
                                && at.offset() == log.reading().committed()));
        if (rows.reset()) builder.motion().empty(group + "/committed");
        Picture.Scroller list = new Picture.Scroller(group, tape, first, visible, total);
        builder.scroller(list);
        builder.thumb(list, new Rect(tape.x() + 2, tape.bottom() - 3.5, tape.width() - 4, 2.5));
        segments.sweep(top - LABEL - (detailed(topic, size) ? 12 : -4));
    }

    private double width(Event event) {
        if (!(event.fact() instanceof Appended)) return 76;
        double label = builder.width(
                        "offset " + ((Appended) event.fact()).offset()
                                + (((Appended) event.fact()).transactional()
                                        ? " · aborted"
                                        : snapshot.trace()
                                                                .end()
                                                                .log(topic.name(), 0)
                                                                .reading()
                                                                .committed()
                                                        >= 0
                                                ? " · uncommitted"
                                                : size.equals(RowSize.SMALL)
                                                        ? ""
                                                        : Times.brief(
                                                                event.record().timestamp())),
                        TextStyle.SMALL)
                + 4;
        return Math.min(
                230,
                Math.max(
                        Math.max(label, detailed(topic, size) ? 104 : 0),
                        records.width(Row.of("", event, event.record()))));
    }

    private void record(String group, Rect box, PartitionLog log, int index) {
        Event event = log.entries().get(index);
        long offset = PartitionLog.offsetOf(event);
        if (event.fact() instanceof Recovery.Marker marker) {
            new LogMarks(builder, group, log).marker(event, marker, box, LABEL);
            return;
        }
        Row row = rows.ofRecord(event, false);
        Optional<Appended> newer = snapshot.trace()
                .supersededBy(event.id())
                .filter(next ->
                        snapshot.state().includes(next.id()) && (detailed(topic, size) || log.lastPass() != null))
                .flatMap(next -> next.as(Appended.class));
        boolean stale = newer.isPresent() && row.standing() == Row.Standing.PRESENT;
        String key = group + "/" + event.id();
        Card chip = records.chip(
                key, group, box, (stale ? row.standing(Row.Standing.FADED) : row).remarking(Row.Tone.QUIET));
        records.add(chip);
        if (reread.containsKey(event.id())) {
            records.ring(chip, builder.colours.text(), reread.get(event.id()));
        }
        String time = Times.brief(event.record().timestamp());
        String remark =
                row.remarks().isEmpty() || (detailed(topic, size) && row.event().fact() instanceof Removed)
                        ? time
                        : row.remarks().get(0);
        String name = "offset " + offset;
        builder.write(
                key + "/offset",
                group,
                new Rect(box.x() + 1, box.y() - LABEL - 1, box.width() - 2, LABEL - 2),
                event.id(),
                line -> line.add(
                        builder.width(name + " · " + remark, TextStyle.SMALL) <= line.room()
                                ? name + " · " + remark
                                : row.tone() == Row.Tone.BAD ? remark : name,
                        TextStyle.SMALL,
                        records.colour(row.tone())));
        int superseded = snapshot.trace()
                .supersededBy(event.id())
                .map(Event::id)
                .filter(snapshot::inThisStep)
                .orElse(Event.NONE);
        builder.motion().changesWith(key, Math.max(superseded, row.changer()));
        if (row.changer() != Event.NONE) {
            builder.motion().pauseFor(row.changer());
            builder.motion().changesWith(key + "/offset", row.changer());
            builder.motion().earlierLook(records.chip(key, group, box, Row.of("", event, event.record())));
            builder.lookBefore(key + "/offset", line -> line.add(name, TextStyle.SMALL, builder.colours.muted()));
        }
        if (!detailed(topic, size)) return;
        List<String> fate = row.event()
                .as(Removed.class)
                .map(gone -> switch (gone.why()) {
                    case SUPERSEDED -> List.of("a gap: removed as stale", "gap: was stale", "removed");
                    case DELETE_HORIZON -> List.of("removed: horizon passed", "horizon passed", "removed");
                    case ABORTED -> List.of("removed: it was aborted", "removed");
                    case RETENTION -> List.of("removed: past retention", "past retention", "removed");
                })
                .or(() -> log.deleteHorizon(offset)
                        .map(horizon -> horizon > snapshot.state().wallClock()
                                ? List.of(
                                        "delete horizon in "
                                                + Times.spoken(horizon
                                                        - snapshot.state().wallClock()),
                                        "horizon in "
                                                + Times.spoken(horizon
                                                        - snapshot.state().wallClock()))
                                : List.of("delete horizon has passed", "horizon passed")))
                .or(() -> newer.map(next -> log.lastPass() != null
                                && offset < log.lastPass().firstUncleanable()
                                && next.offset() >= log.activeBase()
                        ? List.of("kept: its successor is in the active segment", "stale, but kept", "kept")
                        : List.of("stale: see offset " + next.offset(), "stale")))
                .orElse(List.of());
        int since = row.standing() == Row.Standing.GONE ? row.event().id() : Math.max(pass, superseded);
        fate.stream()
                .filter(words -> builder.width(words, TextStyle.SMALL) <= box.width() + GAP - 2)
                .findFirst()
                .ifPresent(words -> builder.write(
                        key + "/fate",
                        group,
                        new Rect(box.x() - GAP / 2 + 1, box.bottom() + 2, box.width() + GAP - 2, LABEL - 2),
                        since,
                        line -> line.centred(words, TextStyle.SMALL, builder.colours.warning())));
    }
}
