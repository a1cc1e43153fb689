package dev.duality.scene.parts;

import dev.duality.lesson.Lesson;
import dev.duality.lesson.LessonGuide;
import dev.duality.lesson.Step;
import dev.duality.lesson.staging.Panel;
import dev.duality.lesson.staging.View;
import dev.duality.trace.Plan;
import dev.duality.trace.Plan.TopicInfo;
import dev.duality.trace.Plan.TopicKind;
import dev.duality.trace.compare.TraceDiff;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * What the user, or the lesson, has chosen to see.
 *
 * @param addedByUser tells the numbers of the steps that the user added
 */
public record ViewOptions(View view, List<Panel> panels, IntPredicate addedByUser, Interaction interaction) {

    /** How a lesson opens. */
    public static ViewOptions of(Lesson lesson, Plan plan) {
        return of(lesson, plan, PanelCatalog.initialView(lesson.guide(), plan));
    }

    /** How one of its views opens. */
    public static ViewOptions of(Lesson lesson, Plan plan, View view) {
        return of(lesson, view, PanelCatalog.initialPanels(lesson.guide(), plan, view));
    }

    public static ViewOptions of(Lesson lesson, View view, List<Panel> panels) {
        List<Step> steps = lesson.steps();
        IntPredicate mine =
                step -> step >= 1 && step <= steps.size() && steps.get(step - 1).addedByUser();
        return new ViewOptions(view, panels, mine, Interaction.none(Interaction.Surface.EXPORT));
    }

    public ViewOptions with(Interaction changed) {
        return new ViewOptions(view, panels, addedByUser, changed);
    }

    /**
     * For one run of a comparison. The other may have other stores than the {@code lessonsPlan}, and then gets its own,
     * unless the user has chosen the panels.
     */
    public ViewOptions forRun(LessonGuide guide, Plan lessonsPlan, TraceDiff side) {
        Plan plan = side.own().plan();
        View shown = PanelCatalog.views(plan).contains(view) ? view : PanelCatalog.initialView(guide, plan);
        boolean usual = shown != view
                || PanelCatalog.existing(panels, lessonsPlan)
                        .equals(PanelCatalog.existing(
                                PanelCatalog.initialPanels(guide, lessonsPlan, view), lessonsPlan));
        return new ViewOptions(
                shown,
                usual ? PanelCatalog.initialPanels(guide, plan, shown) : panels,
                addedByUser,
                interaction.on(interaction.surface(), Map.of(), side));
    }

    /** Whether a panel asks for the values of a topic, or else of a store, as bytes. */
    boolean showsBytesOf(String subject, boolean topic) {
        return panels.stream()
                .anyMatch(panel -> panel.bytes()
                        && panel.kind().ofTopic() == topic
                        && panel.subject().equals(subject));
    }

    /** Whether the sentences should follow a topic: the stage has its KStream and KTable readings or, of a changelog, its log. */
    public boolean explainsReadingsOf(TopicInfo topic) {
        return (view == View.FLOW || view == View.STATE)
                && panels.stream()
                        .anyMatch(panel -> panel.subject().equals(topic.name())
                                && (panel.kind() == Panel.Kind.STREAM
                                        || panel.kind() == Panel.Kind.TABLE
                                        || topic.kind() == TopicKind.CHANGELOG));
    }
}
