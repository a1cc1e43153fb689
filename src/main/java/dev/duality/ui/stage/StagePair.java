package dev.duality.ui.stage;

import atlantafx.base.theme.Styles;
import dev.duality.lesson.Action;
import dev.duality.scene.draw.Picture;
import dev.duality.support.BadInput;
import dev.duality.trace.compare.ComparisonVariant;
import dev.duality.trace.compare.TraceDiff;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.ComparisonRun;
import dev.duality.ui.model.LessonRunner;
import dev.duality.ui.model.Playhead;
import dev.duality.ui.model.QuestionGuard;
import dev.duality.ui.model.Selection;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The lesson's stage, and beside or under it the other run's while the user compares. Both follow one playhead. */
public final class StagePair extends Region {
    private static final double GAP = 13;
    private static final double NAME = 32;

    private final Region divider = Controls.styled(new Region(), "compare-divider");
    private final VBox ownHalf;
    private final VBox otherHalf;
    private boolean stacked;
    private final StagePanel own;
    private final StagePanel other;
    private final Selection otherSelection;

    /** {@code inputs} are those of the lesson's own stage. */
    public StagePair(
            StagePanel.Inputs inputs,
            LessonRunner runner,
            ComparisonRun comparisonRun,
            QuestionGuard guard,
            Consumer<Action> actions) {

        Playhead playhead = inputs.playhead();
        own = new StagePanel("stage", inputs, actions);
        otherSelection = new Selection(comparisonRun.runner().shown(), playhead.step());
        other = new StagePanel(
                "rival-stage",
                new StagePanel.Inputs(
                        comparisonRun.runner().shown(),
                        playhead,
                        inputs.viewState(),
                        otherSelection,
                        inputs.drawingStyle(),
                        comparisonRun.diff().map(both -> both.map(TraceDiff::reversed)),
                        inputs.cues(),
                        inputs.tools()),
                null);
        playhead.pace(step -> Math.max(own.seconds(step), other.seconds(step)));

        Label ownName = Controls.label("", "strong");
        ownName.setId("own-name");
        Label otherName = Controls.label("", "strong");
        Button jump = Controls.button(
                "first-difference",
                "",
                () -> comparisonRun
                        .diff()
                        .getValue()
                        .ifPresent(both -> both.firstDifference().ifPresent(playhead::goTo)),
                Styles.FLAT,
                Styles.SMALL,
                "departure");
        Controls.unshrinkable(jump);
        HBox left = Controls.styled(Controls.row(6, ownName, Controls.spacer(), jump), "compare-names");
        HBox right = otherHead(otherName, comparisonRun, playhead);
        ownHalf = new VBox(4, left, Controls.growing(own));
        otherHalf = new VBox(4, Controls.styled(right, "compare-names"), Controls.growing(other));
        getChildren().addAll(ownHalf, divider);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        Controls.beforeNextFrame(
                this::arrange,
                comparisonRun.variant(),
                comparisonRun.diff(),
                inputs.viewState().changes(),
                widthProperty(),
                heightProperty());

        Controls.follow(
                () -> {
                    Stream.of(left, otherHalf, other, divider)
                            .forEach(part -> Controls.show(
                                    part, comparisonRun.variant().get().isPresent()));
                    otherName.setText(comparisonRun
                            .variant()
                            .get()
                            .map(ComparisonVariant::name)
                            .orElse(""));
                    other.setPlaceholder(comparisonRun
                            .runner()
                            .rejection()
                            .get()
                            .map(BadInput::reason)
                            .orElse("Running…"));
                },
                comparisonRun.variant(),
                comparisonRun.runner().rejection());
        Controls.whenFirstShown(otherHalf, () -> getChildren().add(otherHalf));
        Controls.follow(() -> own.setPlaceholder(placeholder(runner)), runner.rejection(), runner.broken());
        Controls.beforeNextFrame(
                () -> {
                    label(
                            jump,
                            comparisonRun.diff().getValue(),
                            runner.shown()
                                    .get()
                                    .map(run -> guard.horizon(run.lesson()))
                                    .orElse(0));
                    runner.shown()
                            .get()
                            .ifPresent(run -> comparisonRun
                                    .variant()
                                    .get()
                                    .ifPresent(variant -> ownName.setText(variant.nameOfOwnRun(run.lesson()))));
                },
                comparisonRun.diff(),
                guard.changes());
        clearOnPick(inputs.selection(), otherSelection);
        clearOnPick(otherSelection, inputs.selection());
    }

    private static HBox otherHead(Label name, ComparisonRun comparisonRun, Playhead playhead) {
        Label legend = Controls.unshrinkable(Controls.label("◆ only in one run", "tone-warning"));
        Controls.follow(
                () -> legend.setVisible(comparisonRun.diff().getValue().stream()
                        .flatMapToInt(both -> both.firstDifference().stream())
                        .anyMatch(step -> step <= playhead.step().get())),
                comparisonRun.diff(),
                playhead.step());
        return Controls.row(
                6,
                name,
                Controls.spacer(),
                legend,
                Controls.iconButton(
                        "stop-comparing",
                        Feather.X,
                        "Stop comparing",
                        () -> comparisonRun.variant().set(Optional.empty()),
                        Styles.FLAT,
                        Styles.SMALL));
    }

    /**
     * Side by side, unless a long topology would be cut off or smaller there than one over the other. Time axes are best
     * compared one over the other too, if they fit.
     */
    private void arrange() {
        stacked = false;
        if (other.isVisible()) {
            StagePanel.Fit under = fitAt(getWidth(), (getHeight() - GAP) / 2 - NAME);
            StagePanel.Fit beside = fitAt((getWidth() - GAP) / 2, getHeight() - NAME);
            // Half of a narrow stage would cut the runs' names short.
            boolean cramped = Stream.of(ownHalf, otherHalf)
                    .anyMatch(half -> half.getChildren().get(0).prefWidth(-1) > (getWidth() - GAP) / 2);
            stacked = cramped
                    || under.share() > beside.share()
                    || (under.share() == 1
                            && (under.magnification() > beside.magnification()
                                    || own.picture().map(Picture::axis).isPresent()));
        }
        requestLayout();
    }

    private StagePanel.Fit fitAt(double width, double height) {
        StagePanel.Fit one = own.fitAt(width, height);
        StagePanel.Fit two = other.fitAt(width, height);
        return new StagePanel.Fit(
                Math.min(one.share(), two.share()), Math.min(one.magnification(), two.magnification()));
    }

    @Override
    protected void layoutChildren() {
        double width = !other.isVisible() || stacked ? getWidth() : Math.floor((getWidth() - GAP) / 2);
        double height = other.isVisible() && stacked ? Math.floor((getHeight() - GAP) / 2) : getHeight();
        ownHalf.resizeRelocate(0, 0, width, height);
        otherHalf.resizeRelocate(getWidth() - width, getHeight() - height, width, height);
        if (stacked) {
            divider.resizeRelocate(0, height + (GAP - 1) / 2, width, 1);
        } else {
            divider.resizeRelocate(width + (GAP - 1) / 2, 0, 1, height);
        }
    }

    private static String placeholder(LessonRunner runner) {
        if (runner.broken().get()) return "Duality could not finish this run.";
        return runner.rejection().get().isPresent() ? "This lesson cannot run yet." : "Starting Kafka Streams…";
    }

    /** Says nothing of steps beyond the horizon, not even that they agree. */
    private static void label(Button jump, Optional<TraceDiff> diff, int horizon) {
        OptionalInt first = diff.map(TraceDiff::firstDifference).orElse(OptionalInt.empty()).stream()
                .filter(step -> step <= horizon)
                .findFirst();
        jump.setText(
                diff.isEmpty() || (first.isEmpty() && horizon < Integer.MAX_VALUE)
                        ? ""
                        : first.isEmpty()
                                ? (diff.get().sameStores() ? "Same rows and output" : "")
                                : "◆ First difference: "
                                        + (first.getAsInt() == 0 ? "start-up" : "step " + first.getAsInt()));
        jump.setMouseTransparent(first.isEmpty());
    }

    /** One selection at a time, so that "What happened" has one thing to explain. */
    private static void clearOnPick(Selection picked, Selection other) {
        picked.events().addListener((events, was, is) -> {
            if (!is.isEmpty()) other.clear();
        });
        picked.gate().addListener((nodes, was, is) -> {
            if (!is.isEmpty()) other.clear();
        });
    }

    public StagePanel own() {
        return own;
    }

    public StagePanel other() {
        return other;
    }

    public Selection otherSelection() {
        return otherSelection;
    }
}
