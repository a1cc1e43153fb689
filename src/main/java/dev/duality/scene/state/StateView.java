package dev.duality.scene.state;

import static java.util.stream.Collectors.joining;

import dev.duality.lesson.staging.Panel;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.panels.ListPanels;
import dev.duality.scene.panels.LogRow;
import dev.duality.scene.panels.LogStrip;
import dev.duality.scene.parts.CardFlights;
import dev.duality.scene.parts.PanelCatalog;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepNotice;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Times;
import dev.duality.trace.Fact.Cleaned;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.TopicInfo;
import dev.duality.trace.Plan.TopicKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lays out the State view: the input's log on top, the instances in the middle, and the changelogs under them. A log
 * that the lesson compacts gets most of the stage.
 */
public record StateView(PictureBuilder builder, StepSnapshot snapshot) {
    private static final double SETTINGS = 22;
    private static final double NARROWEST = 160;
    private static final List<String> CLEANER_SETTINGS = List.of(
            "delete.retention.ms",
            "min.compaction.lag.ms",
            "max.compaction.lag.ms",
            "retention.ms",
            "retention.bytes",
            "segment.ms",
            "segment.bytes");

    public void draw(Rect stage) {
        Plan plan = snapshot.plan();
        List<Panel> panels = PanelCatalog.existing(snapshot.options().panels(), plan);
        double notice = StepNotice.height(snapshot.trace(), snapshot.nearby());
        StepNotice.draw(builder, snapshot, stage.withHeight(notice));
        Rect whole = stage.inset(0, notice, 0);
        List<Panel> stores =
                panels.stream().filter(panel -> !panel.kind().ofTopic()).toList();
        List<Panel> others = panels.stream()
                .filter(panel -> panel.kind() != Panel.Kind.LOG && !stores.contains(panel))
                .toList();
        Optional<Panel> leading = panels.stream()
                .filter(panel -> panel.kind() == Panel.Kind.LOG && compactedHere(panel.subject()))
                .findFirst();
        List<Panel> inputs = LogRow.inputs(panels, snapshot);
        LogRow above = new LogRow(without(inputs, leading), plan, RowSize.SMALL, whole.width());
        LogRow below = new LogRow(without(LogRow.written(panels, plan), leading), plan, RowSize.SMALL, whole.width());
        ListPanels lists = new ListPanels(
                builder,
                snapshot,
                Stream.concat(stores.stream(), others.stream()).toList());
        InstanceBoxes instances = new InstanceBoxes(builder, snapshot, lists, stores);
        double beside = Math.min(others.size(), 2)
                * Math.max(NARROWEST + PictureBuilder.GAP, whole.width() / (instances.columns() + others.size() + 1.5));
        double least = Math.max(instances.leastHeight(whole.width() - beside), Math.ceil(others.size() / 2.0) * 150);
        double free = whole.height() - above.height() - below.height();
        double lead = leading.map(log -> Math.max(
                        LogStrip.height(plan.topic(log.subject()), RowSize.MEDIUM) + SETTINGS + PictureBuilder.GUTTER,
                        Math.min(free * 0.6, free - least - RowSize.SMALL.height())))
                .orElse(0.0);
        boolean leadsAbove = leading.filter(inputs::contains).isPresent();
        above.draw(builder, snapshot, whole.x(), whole.y());
        Rect middle = new Rect(
                whole.x(),
                whole.y() + above.height() + (leadsAbove ? lead : 0),
                whole.width() - beside,
                Math.max(least, free - lead));
        double leadTop = leadsAbove ? whole.y() + above.height() : middle.bottom() + PictureBuilder.GUTTER;
        leading.ifPresent(
                log -> compacted(log, new Rect(whole.x(), leadTop, whole.width(), lead - PictureBuilder.GUTTER)));
        instances.draw(middle);
        Rect side =
                new Rect(middle.right() + PictureBuilder.GAP, middle.y(), beside - PictureBuilder.GAP, middle.height());
        List<Rect> cells = others.isEmpty() ? List.of() : side.grid(others.size(), 2, PictureBuilder.GAP);
        for (int i = 0; i < cells.size(); i++) {
            lists.draw(others.get(i), cells.get(i).inset(0, lists.gateRoom(others), 0), RowSize.SMALL, any -> true, "");
        }
        below.draw(builder, snapshot, whole.x(), middle.bottom() + PictureBuilder.GUTTER + (leadsAbove ? 0 : lead));
        new CardFlights(builder, snapshot, RowSize.SMALL).add(true);
    }

    private static List<Panel> without(List<Panel> logs, Optional<Panel> leading) {
        return logs.stream().filter(log -> !leading.equals(Optional.of(log))).toList();
    }

    /** Every changelog is compacted by its settings, so one of those leads only once the cleaner is run on it. */
    private boolean compactedHere(String name) {
        TopicInfo topic = snapshot.plan().topic(name);
        return (topic.compacted() && topic.kind() == TopicKind.DECLARED)
                || snapshot.nearby()
                        .events(snapshot.trace())
                        .anyMatch(event -> event.fact() instanceof Cleaned pass
                                && pass.topic().equals(name));
    }

    private void compacted(Panel log, Rect box) {
        TopicInfo topic = snapshot.plan().topic(log.subject());
        // The settings stand above, or an arrow that leaves the log would seem to come from one of them.
        Rect strip = box.inset(0, SETTINGS, 0);
        RowSize size = LogStrip.height(topic, RowSize.LARGE) <= strip.height() && box.width() > 700
                ? RowSize.LARGE
                : RowSize.MEDIUM;
        new LogStrip(builder, snapshot, topic.name(), size)
                .draw(log.id(), strip, PanelCatalog.title(log, snapshot.plan()));
        String settings = Stream.concat(
                        Stream.of("cleanup.policy=" + topic.cleanupPolicy()),
                        CLEANER_SETTINGS.stream()
                                .filter(topic.config()::containsKey)
                                .map(name ->
                                        name + "=" + spoken(name, topic.config().getOrDefault(name, ""))))
                .collect(joining("  "));
        builder.write(
                log.id() + "/settings",
                "",
                box.withHeight(SETTINGS - 4),
                line -> line.add("Topic settings", TextStyle.SMALL_BOLD, builder.colours.text())
                        .remark(
                                "wall clock " + Times.brief(snapshot.state().wallClock()),
                                TextStyle.SMALL_BOLD,
                                builder.colours.text(),
                                false)
                        .add(settings, TextStyle.value(12), builder.colours.muted()));
        builder.panel(log.id(), box);
        IntStream.range(0, topic.partitions()).forEach(partition -> builder.panel(log.id() + "/" + partition, box));
    }

    private static String spoken(String setting, String value) {
        return setting.endsWith(".ms") && value.matches("\\d{1,15}") ? Times.duration(Long.parseLong(value)) : value;
    }
}
