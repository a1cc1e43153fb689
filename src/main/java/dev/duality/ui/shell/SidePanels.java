package dev.duality.ui.shell;

import atlantafx.base.theme.Styles;
import dev.duality.scene.parts.NearbySteps;
import dev.duality.ui.code.CodePanel;
import dev.duality.ui.explanation.ExplanationPanel;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.Selection;
import dev.duality.ui.model.Tool;
import dev.duality.ui.model.Toolbox;
import dev.duality.ui.stage.StagePair;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/**
 * Decides whether the code and "What happened" stand beside the stage. The stage comes first: they fold away when it
 * needs their width, unless the user has asked for them or picked something that they explain.
 */
final class SidePanels {
    /** One of the two. */
    static final class Part {
        private final ObjectProperty<Optional<Boolean>> wanted = new SimpleObjectProperty<>(Optional.empty());
        private final Region panel;
        private final Button opener;
        private final String name;

        private Part(String id, String name, Feather icon, String key, Region panel, HBox head) {
            this.name = name;
            this.panel = panel;
            opener = Controls.described(
                    Controls.button("show-" + id, name, icon, this::toggle, Styles.SMALL),
                    "Show " + name + " (" + key + ")");
            head.getChildren()
                    .add(Controls.iconButton(
                            "hide-" + id,
                            Feather.X,
                            "Hide " + name + " (" + key + ")",
                            this::toggle,
                            Styles.FLAT,
                            Styles.SMALL));
        }

        void toggle() {
            wanted.set(Optional.of(!panel.isVisible()));
        }

        /** Beside the other part the stage's bar is short of room, and the button does without its name. */
        private void show(boolean shown, boolean otherShown, boolean offered) {
            opener.setText(otherShown ? "" : name);
            Controls.show(panel, shown);
            Controls.show(opener, !shown && offered);
        }
    }

    private static final double NARROWEST_HALF = 620;

    final Part code;
    final Part story;
    private final BooleanProperty cramped = new SimpleBooleanProperty();
    private List<Object> judged = List.of();
    private String lesson = "";

    /** {@code narrowWidth} is what the stages have when the side is open. */
    SidePanels(
            WindowModels models,
            StagePair stages,
            CodePanel codePanel,
            ExplanationPanel explanation,
            ObservableValue<Number> narrowWidth) {
        code = new Part("code", "Code", Feather.CODE, "F9", codePanel, codePanel.closingRow());
        story = new Part("story", "What happened", Feather.LIST, "F8", explanation, explanation.head());
        models.viewState().projected().addListener((projected, was, is) -> forget());
        story.wanted.addListener((wanted, was, is) -> {
            if (is.orElse(false) && models.viewState().projected().get()) code.wanted.set(Optional.of(false));
        });
        Selection own = models.selection();
        Selection other = stages.otherSelection();
        Controls.follow(
                () -> {
                    boolean gate = Stream.of(own, other)
                            .anyMatch(picked -> !picked.gate().getValue().isEmpty());
                    boolean record = Stream.of(own, other)
                            .anyMatch(picked -> !picked.events().getValue().isEmpty());
                    boolean refused = models.runner().rejection().get().isPresent();
                    // A presentation has room for one of the two, and for neither unless it is asked for.
                    boolean presenting = models.viewState().projected().get();
                    boolean roomy = !cramped.get() && !presenting;
                    Toolbox tools = models.tools();
                    boolean lit = models.runner()
                            .shown()
                            .get()
                            .flatMap(run -> run.step(Math.min(
                                    run.steps(), models.playhead().step().get())))
                            .filter(step -> !step.staging().litCode().isEmpty())
                            .isPresent();
                    boolean showsCode = (codePanel.editing().get() && !presenting)
                            || code.wanted
                                    .get()
                                    .orElse((roomy && tools.has(Tool.CODE)) || gate || lit || (refused && !presenting));
                    // Its sentences often have the answer to the next question.
                    boolean showsStory = !(presenting && showsCode)
                            && story.wanted
                                    .get()
                                    .orElse((roomy && tools.has(Tool.STORY) && !models.guidesBeginner())
                                            || gate
                                            || record);
                    code.show(showsCode, showsStory, tools.has(Tool.CODE));
                    story.show(showsStory, showsCode, tools.has(Tool.STORY));
                },
                models.tools().shown(),
                models.runner().shown(),
                models.playhead().step(),
                models.viewState().projected(),
                code.wanted,
                story.wanted,
                cramped,
                codePanel.editing(),
                own.gate(),
                own.events(),
                other.gate(),
                other.events(),
                models.runner().rejection());
        Controls.beforeNextFrame(
                () -> judge(models, stages, narrowWidth.getValue().doubleValue()),
                models.runner().shown(),
                models.viewState().changes(),
                models.comparisonRun().variant(),
                narrowWidth,
                models.viewState().projected(),
                stages.heightProperty());
    }

    /**
     * Only a new topology, view or size is judged anew, so that the side never folds while the user types records. What
     * the user asked to see holds for one lesson; a part that they closed although it had room stays closed.
     */
    private void judge(WindowModels models, StagePair stages, double width) {
        models.runner()
                .shown()
                .get()
                .filter(any -> !models.viewState().projected().get())
                .ifPresent(run -> {
                    if (!run.lesson().title().equals(lesson)) {
                        Stream.of(code, story)
                                .forEach(part ->
                                        part.wanted.set(part.wanted.get().filter(shown -> !shown && !cramped.get())));
                    }
                    lesson = run.lesson().title();
                    boolean comparing = models.comparisonRun().variant().get().isPresent();
                    boolean whole = run.steps()
                            >= Math.min(
                                    run.lesson()
                                            .countScripted(run.lesson().steps().size()),
                                    NearbySteps.WHOLE);
                    List<Object> situation = List.of(
                            run.lesson().title(),
                            run.trace().plan().nodes().keySet(),
                            models.viewState().viewOptions(run).view(),
                            models.viewState().viewOptions(run).panels(),
                            models.viewState().choice().getValue().toggled(),
                            comparing,
                            whole,
                            width,
                            Math.round(stages.getHeight() / 60));
                    if (situation.equals(judged)) return;
                    judged = situation;
                    cramped.set((comparing && width / 2 < NARROWEST_HALF)
                            || stages.own().crampedAt(comparing ? width / 2 : width));
                });
    }

    /** Leaves both to come and go by themselves again. */
    void forget() {
        Stream.of(code, story).forEach(part -> part.wanted.set(Optional.empty()));
    }

    /** Buttons for whichever of the two is folded away. */
    Node openers() {
        return Controls.unshrinkable(Controls.row(4, story.opener, code.opener));
    }
}
