package dev.duality.scene.state;

import dev.duality.lesson.staging.Panel;
import dev.duality.scene.draw.BoxStyle;
import dev.duality.scene.draw.Palette;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.draw.Shape.Layer;
import dev.duality.scene.draw.TextStyle;
import dev.duality.scene.panels.ListPanels;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.RowSize;
import dev.duality.scene.parts.StageButtons;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.support.Wording;
import dev.duality.trace.Event;
import dev.duality.trace.Fact.InstanceStopped;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Recovery;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws each instance with what it holds in memory, which a restart loses, and what it holds on its disk. */
final class InstanceBoxes {
    private static final double HEADER = 24;
    private static final double PAD = 7;
    private static final double FOOT = 19;
    private static final double LOWEST_STORE = 85;
    private static final double NARROWEST_STORE = 140;
    private static final double EMPTY_ZONE = 74;

    private final PictureBuilder builder;
    private final StepSnapshot snapshot;
    private final ListPanels lists;
    private final List<Panel> inMemory;
    private final List<Panel> onDisk;
    private final double gates;
    private final int panelsEach;

    InstanceBoxes(PictureBuilder builder, StepSnapshot snapshot, ListPanels lists, List<Panel> stores) {
        this.builder = builder;
        this.snapshot = snapshot;
        this.lists = lists;
        onDisk = stores.stream()
                .filter(panel -> panel.kind() != Panel.Kind.CACHE
                        && snapshot.plan().store(panel.subject()).persistent())
                .toList();
        inMemory = stores.stream().filter(panel -> !onDisk.contains(panel)).toList();
        gates = lists.gateRoom(stores);
        panelsEach = instances().stream()
                .mapToInt(instance -> heldBy(instance, stores).size())
                .max()
                .orElse(0);
    }

    /** Beside others, an instance may have no task, or a store in only one role. An empty grid would suggest that it had. */
    private List<Panel> heldBy(int instance, List<Panel> panels) {
        return panels.stream()
                .filter(panel -> (instances().size() == 1
                                && !snapshot.plan().guarantees().standbys())
                        || lists.holders(panel).stream()
                                .anyMatch(task -> snapshot.state().owner(task) == instance))
                .toList();
    }

    int columns() {
        return panelsEach * instances().size();
    }

    private List<Integer> instances() {
        // One that has died for good stays in sight for that step.
        List<Integer> shown = Stream.concat(
                        snapshot.state().instances().stream(),
                        Event.facts(snapshot.events(), Recovery.Crashed.class).map(Recovery.Crashed::instance))
                .distinct()
                .sorted()
                .toList();
        return shown.isEmpty() ? List.of(1) : shown;
    }

    private int across(double width) {
        double each = Math.max(1, panelsEach) * (NARROWEST_STORE + 2 * PAD) + EMPTY_ZONE;
        return Math.max(1, Math.min(instances().size(), (int) (width / each)));
    }

    /** How many rows of stores an instance of this width needs. */
    private int rows(double width) {
        return (int)
                Math.max(1, Math.ceil(panelsEach * NARROWEST_STORE / Math.max(NARROWEST_STORE, width - EMPTY_ZONE)));
    }

    double leastHeight(double width) {
        int lines = (instances().size() + across(width) - 1) / across(width);
        double each = width / across(width);
        return lines * (header(each) + FOOT + rows(each) * (gates + LOWEST_STORE + PAD) + PAD) - PAD;
    }

    /** The gates of a wide instance's only store share the line of the instance's name. */
    private double header(double width) {
        return gates > 0 && panelsEach == 1 && width > 580 ? 5 : HEADER;
    }

    void draw(Rect area) {
        builder.motion().arrange(List.of(instances(), area));
        List<Rect> boxes = area.grid(instances().size(), across(area.width()), PAD);
        for (int i = 0; i < boxes.size(); i++) instance(instances().get(i), boxes.get(i));
    }

    private void instance(int number, Rect box) {
        Palette colours = builder.colours;
        String group = "instance:" + number;
        boolean running = snapshot.state().instances().contains(number);
        Optional<InstanceStopped> stop = Event.facts(snapshot.events(), InstanceStopped.class)
                .filter(stopped -> stopped.instance() == number)
                .findFirst();
        builder.decorate(
                group,
                group,
                Layer.TASK,
                box,
                BoxStyle.filled(colours.panel(), 9)
                        .outlined(
                                snapshot.happened(new Recovery.Crashed(number)::equals)
                                                .findAny()
                                                .isPresent()
                                        ? colours.bad()
                                        : stop.isPresent() ? colours.accent() : colours.muted(),
                                stop.isPresent() ? 2.4 : 1.2),
                List.of());
        String status = !running ? " is down" : snapshot.state().paused() ? " is paused" : "";
        double right =
                builder.buttons(group, StageButtons.ofInstance(snapshot, number), box.right() - PAD, box.y() + 12);
        builder.write(
                group + "/name",
                group,
                new Rect(
                        box.x() + PAD + 2,
                        box.y() + 2,
                        Math.min(status.isEmpty() ? 90 : 190, right - box.x() - PAD - 2),
                        HEADER - 3),
                line -> line.add(
                        "Instance " + number + status,
                        RowSize.SMALL.key(),
                        !running ? colours.bad() : status.isEmpty() ? colours.text() : colours.warning()));
        Rect inside = box.inset(PAD, header(box.width()), PAD);
        int rows = rows(box.width());
        double memoryColumns = Math.ceil((double) inMemory.size() / rows);
        double diskColumns = Math.ceil((double) onDisk.size() / rows);
        boolean hasDisk = snapshot.plan()
                .history()
                .flatMap(plan -> plan.stores().values().stream())
                .anyMatch(StoreInfo::persistent);
        double split = !hasDisk
                ? inside.width() + PAD / 2
                : onDisk.isEmpty()
                        ? inside.width() - EMPTY_ZONE
                        : inMemory.isEmpty()
                                ? EMPTY_ZONE
                                : Math.rint(inside.width() * memoryColumns / (memoryColumns + diskColumns));
        zone(
                number,
                "memory",
                stop.map(any -> "was wiped").orElse(""),
                stop.isPresent(),
                inMemory,
                new Rect(inside.x(), inside.y(), split - PAD / 2, inside.height()),
                rows);
        if (!hasDisk) return;
        zone(
                number,
                "disk",
                stop.map(stopped -> stopped.diskKept() ? "was kept" : "was lost")
                        .orElse(""),
                stop.filter(stopped -> !stopped.diskKept()).isPresent(),
                onDisk,
                new Rect(inside.x() + split + PAD / 2, inside.y(), inside.width() - split - PAD / 2, inside.height()),
                rows);
    }

    private void zone(int instance, String name, String fate, boolean lost, List<Panel> all, Rect box, int rows) {
        List<Panel> panels = heldBy(instance, all);
        List<String> left = name.equals("disk") ? snapshot.state().leftOnDisk(instance) : List.of();
        Palette colours = builder.colours;
        String key = "instance:" + instance + "/" + name;
        Rect ground = box.inset(0, Math.max(0, gates - 5), 0);
        BoxStyle style = name.equals("disk")
                ? BoxStyle.filled(Palette.translucent(colours.border(), 0.45), 12)
                        .outlined(colours.muted(), 1.6)
                : BoxStyle.filled(colours.well(), 3).dashed(colours.border(), 1.2);
        builder.decorate(key, key, Layer.PANEL, ground, style, List.of());
        String words = !left.isEmpty()
                ? "disk, with the unused folder of " + Wording.list(left)
                : fate.isEmpty() || panels.isEmpty() ? name : name + " " + fate;

        builder.write(
                key + "/" + words,
                "",
                new Rect(ground.x() + 4, ground.bottom() - FOOT, ground.width() - 14, FOOT - 1),
                line -> line.remark(
                        words,
                        TextStyle.SMALL_BOLD,
                        words.equals(name) ? colours.muted() : lost || !left.isEmpty() ? colours.bad() : colours.good(),
                        false));
        if (panels.isEmpty()) return;
        List<Rect> cells = box.inset(PAD, 0, FOOT + 1).grid(panels.size(), (panels.size() + rows - 1) / rows, PAD + 5);
        for (int i = 0; i < cells.size(); i++) {
            Rect cell = cells.get(i).inset(0, gates, 0);
            lists.draw(
                    panels.get(i),
                    cell,
                    ListPanels.sizeFor(cell),
                    task -> snapshot.state().owner(task) == instance,
                    "/" + instance);
        }
    }
}
