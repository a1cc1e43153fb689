package dev.duality.scene.dataflow;

import dev.duality.scene.draw.DrawingStyle;
import dev.duality.scene.draw.PressTarget.Toggle;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.parts.Interaction;
import dev.duality.scene.parts.NearbySteps;
import dev.duality.scene.parts.PanelCatalog;
import dev.duality.scene.parts.PictureBuilder;
import dev.duality.scene.parts.StageButtons;
import dev.duality.scene.parts.StepNotice;
import dev.duality.scene.parts.StepSnapshot;
import dev.duality.scene.parts.ViewOptions;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.Role;
import dev.duality.trace.Plan.StoreInfo;
import dev.duality.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Draws the Dataflow view. It is laid out once for some nearby steps, from the plan and from what the boxes will hold. */
public final class DataflowView {
    /** The parts that the user can open and fold. */
    static final String MESSAGES = "messages";

    static final String CHAINS = "chains";
    static final String LANES = "lanes";

    private static final int MOST_OPEN_LANES = 6;
    private static final int KEPT_PLANS = 8;

    private final Trace trace;
    private final ViewOptions options;
    private final Arrangement arrangement;
    private final Spots spots;
    private final double bar;
    private final Map<List<Object>, FloorPlan> floorPlans = new HashMap<>();

    public DataflowView(Trace trace, NearbySteps steps, ViewOptions options, DrawingStyle drawingStyle, Rect viewport) {
        this.trace = trace;
        this.options = options;
        Interaction interaction = options.interaction();
        Plan plan = trace.plan();
        boolean buttons = interaction.inWindow()
                && (plan.tasks().size() > 1
                        || plan.stores().values().stream().anyMatch(StoreInfo::global)
                        || foreignKeys(plan)
                        || interaction.toggled().contains(CHAINS));
        double wanted =
                buttons || interaction.comparison() != null ? StepNotice.HEIGHT : StepNotice.height(trace, steps);
        Arrangement best =
                new ArrangementSearch(trace, steps, options, drawingStyle, viewport, wanted).best(messagesShown());
        // Folded operators need a button that unfolds them.
        if (wanted == 0 && interaction.inWindow() && best.graph().folding.chainsFolded()) {
            best = new ArrangementSearch(trace, steps, options, drawingStyle, viewport, StepNotice.HEIGHT)
                    .best(messagesShown());
        }
        arrangement = best;
        bar = Math.rint(best.room().y() - viewport.y() / best.scale());
        spots = new Spots(arrangement.graph(), trace);
    }

    private static boolean foreignKeys(Plan plan) {
        return plan.nodes(Role.RESPONSE_JOIN).findAny().isPresent();
    }

    /** A lesson opens a foreign-key join's messages by naming one of its topics as a panel. */
    private boolean messagesShown() {
        return PanelCatalog.showsMessages(options.panels(), trace.plan())
                != options.interaction().toggled().contains(MESSAGES);
    }

    /** What the laid-out picture is to be magnified by. */
    public double scale() {
        return Math.max(
                options.interaction().leastScale(),
                Math.rint(arrangement.scale() * options.interaction().magnification() * 12) / 12);
    }

    /** Whether it had to overflow, fold operators or shrink its text. */
    public boolean cramped() {
        return arrangement.compromised();
    }

    public void draw(PictureBuilder builder, StepSnapshot snapshot) {
        List<Object> key = List.of(openLanes(snapshot), snapshot.state().instances());
        if (floorPlans.size() > KEPT_PLANS) floorPlans.clear();
        FloorPlan floor = floorPlans.computeIfAbsent(
                key,
                any -> new FloorPlan(
                        arrangement,
                        openLanes(snapshot),
                        snapshot.state().instances(),
                        options.interaction().comparison() == null));
        builder.motion().arrange(List.of(key.get(0), arrangement.lane().rects()));
        Rect room = arrangement.room();
        Rect top = new Rect(room.x(), room.y() - bar, room.width(), bar);
        double right = bar == 0 ? top.right() : builder.buttons("bar", buttons(snapshot), top.right(), top.y() + 10);
        StepNotice.draw(builder, snapshot, new Rect(top.x(), top.y(), right - top.x(), bar));
        new LaneFrames(builder, snapshot, floor).draw();
        new BoxCards(builder, snapshot, floor, spots).draw();
        new Hops(builder, snapshot, floor, spots).draw();
        if (arrangement.graph().oneLane) References.draw(builder, snapshot);
    }

    private List<PictureBuilder.Button> buttons(StepSnapshot snapshot) {
        List<PictureBuilder.Button> buttons = new ArrayList<>();
        if (!options.interaction().inWindow()) return buttons;
        if (foreignKeys(trace.plan())) {
            String label = messagesShown() ? "Hide messages" : "Show messages";
            buttons.add(new PictureBuilder.Button(
                    label, label + ": the foreign-key join's subscriptions and responses", new Toggle(MESSAGES)));
        }
        if (arrangement.graph().folding.chainsFolded()
                || options.interaction().toggled().contains(CHAINS)) {
            String label = arrangement.graph().folding.chainsFolded() ? "Unfold operators" : "Fold operators";
            buttons.add(new PictureBuilder.Button(label, label, new Toggle(CHAINS)));
        }
        if (options.interaction().toggled().contains(LANES)
                || (arrangement.graph().folding.lanesMerged()
                        && trace.plan().tasks().size() > 1)) {
            String label = arrangement.graph().folding.lanesMerged() ? "Show lanes" : "Fold lanes";
            buttons.add(new PictureBuilder.Button(label, label, new Toggle(LANES)));
        }
        Graph graph = arrangement.graph();
        if (Arrangement.framed(graph, arrangement.needs())
                || !new GlobalColumn(graph, arrangement.needs()).tables().isEmpty()) {
            buttons.addAll(StageButtons.ofScale(snapshot));
        }
        return buttons;
    }

    /** The lanes that the step uses, and then those used last, so that as few as possible change from step to step. */
    private Set<Integer> openLanes(StepSnapshot snapshot) {
        Graph graph = arrangement.graph();
        Set<Integer> open = new TreeSet<>();
        for (int step = snapshot.step();
                step > snapshot.nearby().first() - 1
                        && open.size() < arrangement.openLanes()
                        && arrangement.openLanes() < graph.laneCount();
                step--) {
            int most = step == snapshot.step() ? MOST_OPEN_LANES : arrangement.openLanes();
            spots.busy(step, snapshot.state()).stream()
                    .filter(spot -> !graph.global(spot.box()))
                    .forEach(spot -> {
                        if (open.size() < most) open.add(spot.lane());
                    });
        }
        for (int lane = 0; open.size() < arrangement.openLanes(); lane++) open.add(lane);
        return open;
    }
}
