package dev.duality.scene.parts;

import static java.util.stream.Collectors.toSet;

import dev.duality.lesson.LessonGuide;
import dev.duality.lesson.staging.Panel;
import dev.duality.lesson.staging.View;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.words.DisplayText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which views and panels a topology has. They come from its plan; a lesson only chooses which of them lead. */
public final class PanelCatalog {
    private PanelCatalog() {}

    public static List<View> views(Plan plan) {
        return Stream.of(View.values())
                .filter(view -> plan.history().anyMatch(one -> hasView(one, view)))
                .toList();
    }

    public static boolean hasView(Plan plan, View view) {
        return (view != View.TIME || plan.usesEventTime())
                && (view != View.STATE || !plan.stores().isEmpty());
    }

    public static View initialView(LessonGuide guide, Plan plan) {
        if (guide.view() != null && views(plan).contains(guide.view())) return guide.view();
        if (!guide.panels().isEmpty()) return View.FLOW;
        boolean onlyReads = plan.tasks().size() <= 1
                && plan.stores().values().stream().noneMatch(StoreInfo::global)
                && plan.nodes().values().stream()
                        .allMatch(node -> node.role() == Role.SOURCE
                                || node.role() == Role.SINK
                                || node.operator().equals("table")
                                || node.operator().equals("toStream"));
        return onlyReads ? View.FLOW : View.DATAFLOW;
    }

    /** Every panel that can be shown, in the order of a menu. */
    public static List<Panel> all(Plan plan) {
        List<Panel> all = new ArrayList<>();
        plan.topics().keySet().forEach(topic -> all.add(Panel.of(Panel.Kind.LOG, topic)));
        plan.inputs().forEach(topic -> all.addAll(readings(topic)));
        plan.stores().values().forEach(store -> all.addAll(of(store, plan)));
        // A lesson may name them for a variant that has transactions, or a deployment that had.
        plan.outputs().forEach(topic -> all.addAll(readers(topic)));
        plan.topics().keySet().forEach(topic -> all.add(Panel.of(Panel.Kind.TOPIC, topic)));
        return all;
    }

    /** The panels that a view starts with. */
    public static List<Panel> initialPanels(LessonGuide guide, Plan plan, View view) {
        boolean lessonsView =
                view == (guide.view() == View.STATE || guide.view() == View.DATAFLOW ? guide.view() : View.FLOW);
        boolean lanes = view == View.TIME
                && guide.view() == view
                && guide.panels().stream().allMatch(panel -> panel.kind() == Panel.Kind.STORE);
        List<Panel> chosen = lessonsView || lanes ? everExisting(guide.panels(), plan) : List.of();
        if (!chosen.isEmpty() || view == View.DATAFLOW) return chosen;
        List<Panel> panels = new ArrayList<>();
        plan.inputs().forEach(topic -> panels.add(Panel.of(Panel.Kind.LOG, topic)));
        // With several inputs, three readings of each would bury the topology's own stores. The menu still has them.
        if (view != View.STATE && plan.inputs().size() == 1) {
            panels.addAll(readings(plan.inputs().get(0)));
        }
        plan.history()
                .flatMap(one -> one.stores().values().stream().flatMap(store -> of(store, one).stream()))
                .distinct()
                .forEach(panels::add);
        plan.outputs()
                .forEach(topic -> panels.addAll(
                        plan.guarantees().transactional()
                                ? readers(topic)
                                : List.of(Panel.of(Panel.Kind.TOPIC, topic))));
        if (view == View.STATE) {
            // The oldest first, so that a changelog keeps its place when a deployment adds another.
            plan.history()
                    .sorted(Comparator.comparingInt(Plan::since))
                    .flatMap(one -> one.topics(TopicKind.CHANGELOG))
                    .map(topic -> Panel.of(Panel.Kind.LOG, topic.name()))
                    .distinct()
                    .forEach(panels::add);
        }
        return panels;
    }

    /**
     * The panels that this plan has. One that the run has renamed, as a variant may, is left out; a cache that the user
     * has turned on is put before its store.
     */
    public static List<Panel> existing(List<Panel> panels, Plan plan) {
        return among(panels, all(plan).stream());
    }

    /** The same for a whole run, in which a deployment may bring panels and take them away. */
    public static List<Panel> everExisting(List<Panel> panels, Plan plan) {
        return among(panels, plan.history().flatMap(one -> all(one).stream()));
    }

    private static List<Panel> among(List<Panel> panels, Stream<Panel> all) {
        Set<String> possible = all.map(Panel::id).collect(toSet());
        Map<String, Panel> kept = new LinkedHashMap<>();
        for (Panel panel : panels) {
            Panel cache = Panel.of(Panel.Kind.CACHE, panel.subject());
            if (panel.kind() == Panel.Kind.STORE && possible.contains(cache.id())) kept.putIfAbsent(cache.id(), cache);
            if (possible.contains(panel.id())) kept.putIfAbsent(panel.id(), panel);
        }
        return List.copyOf(kept.values());
    }

    public static String title(Panel panel, Plan plan) {
        if (!panel.title().isEmpty()) return panel.title();
        String of = plan.inputs().size() > 1 ? panel.subject() + " as" : "As";
        return switch (panel.kind()) {
            case LOG, TOPIC -> "Topic " + panel.subject();
            case READ_UNCOMMITTED, READ_COMMITTED ->
                panel.kind().name().toLowerCase(Locale.ROOT) + " consumer"
                        + (plan.outputs().size() > 1 ? " of " + panel.subject() : "");
            case STANDBY -> "Standby of " + DisplayText.store(plan, panel.subject());
            case STREAM -> of + " a KStream";
            case TABLE -> of + " a KTable";
            case CHANGES -> plan.inputs().size() > 1 ? panel.subject() + ": table's changelog" : "Table's changelog";
            case CACHE -> "Cache of " + DisplayText.store(plan, panel.subject());
            case STORE ->
                DisplayText.store(plan, panel.subject()).equals(panel.subject())
                        ? "Store " + panel.subject()
                        : DisplayText.capitalized(DisplayText.store(plan, panel.subject()));
        };
    }

    private static List<Panel> readings(String topic) {
        return Stream.of(Panel.Kind.STREAM, Panel.Kind.TABLE, Panel.Kind.CHANGES)
                .map(kind -> Panel.of(kind, topic))
                .toList();
    }

    private static List<Panel> readers(String topic) {
        return List.of(Panel.of(Panel.Kind.READ_UNCOMMITTED, topic), Panel.of(Panel.Kind.READ_COMMITTED, topic));
    }

    private static List<Panel> of(StoreInfo store, Plan plan) {
        List<Panel> panels = new ArrayList<>();
        if (store.cached() && !store.global()) panels.add(Panel.of(Panel.Kind.CACHE, store.name()));
        panels.add(Panel.of(Panel.Kind.STORE, store.name()));
        if (plan.guarantees().standbys() && store.hasStandbyRows()) {
            panels.add(Panel.of(Panel.Kind.STANDBY, store.name()));
        }
        return panels;
    }

    /** Whether a panel has the subscriptions or the responses of a foreign-key join. */
    public static boolean showsMessages(List<Panel> panels, Plan plan) {
        return panels.stream()
                .map(panel -> plan.topics().get(panel.subject()))
                .anyMatch(topic -> topic != null && topic.purpose() != Plan.Purpose.ORDINARY);
    }
}
