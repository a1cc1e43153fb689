package dev.duality.scene.panels;

import static java.util.stream.Collectors.toSet;

import dev.duality.lesson.staging.Panel;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.parts.PanelCatalog;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.trace.Fact;
import dev.duality.trace.Plan;
import dev.duality.trace.causes.TopologyPaths;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Several logs across the stage: side by side where there is room, and else one under another. */
public record LogRow(List<Panel> logs, Plan plan, RowSize size, double width) {
    private static final double NARROWEST = 300;
    /** More logs that nobody chose would crowd out the panels that somebody did. */
    private static final int MOST_UNASKED = 3;

    /**
     * The chosen logs that belong above the other panels. So that no record arrives unseen, any other input is among
     * them if it leads to a panel, or gets a record in this step.
     */
    public static List<Panel> inputs(List<Panel> panels, StepSnapshot snapshot) {
        Plan plan = snapshot.plan();
        Set<String> seen = panels.stream()
                .filter(panel -> panel.kind() == Panel.Kind.LOG || panel.kind() == Panel.Kind.TOPIC)
                .map(Panel::subject)
                .collect(toSet());
        List<String> leading = plan.inputs().stream()
                .filter(topic -> !seen.contains(topic) && leadsTo(panels, plan, topic))
                .toList();
        return Stream.concat(
                        plan.inputs().stream()
                                .filter(topic -> !seen.contains(topic)
                                        && ((leading.size() <= MOST_UNASKED && leading.contains(topic))
                                                || snapshot.happened(fact -> fact instanceof Fact.Appended record
                                                                && record.topic()
                                                                        .equals(topic))
                                                        .findAny()
                                                        .isPresent()))
                                .map(topic -> Panel.of(Panel.Kind.LOG, topic)),
                        panels.stream()
                                .filter(panel -> panel.kind() == Panel.Kind.LOG
                                        && plan.inputs().contains(panel.subject())))
                .toList();
    }

    private static boolean leadsTo(List<Panel> panels, Plan plan, String input) {
        TopologyPaths paths = TopologyPaths.fromTopic(plan, input);
        return panels.stream()
                .anyMatch(panel -> panel.kind().ofTopic()
                        ? panel.subject().equals(input)
                                || paths.writesTo(panel.subject())
                                || paths.stores().stream()
                                        .anyMatch(store -> panel.subject()
                                                .equals(plan.store(store).changelog()))
                        : paths.stores().contains(panel.subject()));
    }

    /** The other logs, which go below. */
    public static List<Panel> written(List<Panel> panels, Plan plan) {
        return panels.stream()
                .filter(panel ->
                        panel.kind() == Panel.Kind.LOG && !plan.inputs().contains(panel.subject()))
                .toList();
    }

    private List<List<Panel>> lines() {
        int across = Math.max(1, (int) (width / NARROWEST));
        int count = (logs.size() + across - 1) / across;
        return IntStream.range(0, count)
                .mapToObj(line -> logs.subList(line * logs.size() / count, (line + 1) * logs.size() / count))
                .toList();
    }

    private double height(List<Panel> line) {
        return line.stream()
                .mapToDouble(log -> LogStrip.height(plan.topic(log.subject()), size))
                .max()
                .orElse(0);
    }

    /** With the gutter that parts it from the other panels; 0 if it has no logs. */
    public double height() {
        return logs.isEmpty()
                ? 0
                : lines().stream()
                                .mapToDouble(line -> height(line) + PictureBuilder.GAP / 2)
                                .sum()
                        - PictureBuilder.GAP / 2
                        + PictureBuilder.GUTTER;
    }

    public void draw(PictureBuilder builder, StepSnapshot snapshot, double x, double top) {
        double y = top;
        for (List<Panel> line : lines()) {
            List<Rect> boxes = new Rect(x, y, width, 0).columns(line.size(), PictureBuilder.GAP);
            for (int i = 0; i < line.size(); i++) {
                Panel log = line.get(i);
                new LogStrip(builder, snapshot, log.subject(), size)
                        .draw(
                                log.id(),
                                boxes.get(i).withHeight(LogStrip.height(plan.topic(log.subject()), size)),
                                PanelCatalog.title(log, plan));
            }
            y += height(line) + PictureBuilder.GAP / 2;
        }
    }
}
