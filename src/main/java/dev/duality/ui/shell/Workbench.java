package dev.duality.ui.shell;

import dev.duality.scene.draw.DrawingStyle;
import dev.duality.ui.code.CodePanel;
import dev.duality.ui.explanation.ExplanationPanel;
import dev.duality.ui.explanation.PickedRecordTools;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.DisplayedRun;
import dev.duality.ui.model.LessonEditor;
import dev.duality.ui.model.PlaybackController;
import dev.duality.ui.model.Tool;
import dev.duality.ui.model.Toolbox;
import dev.duality.ui.narration.NarrationPanel;
import dev.duality.ui.recordbar.RecordBar;
import dev.duality.ui.stage.StageBar;
import dev.duality.ui.stage.StageCues;
import dev.duality.ui.stage.StagePair;
import dev.duality.ui.stage.StagePanel;
import dev.duality.ui.stage.StageZoom;
import dev.duality.ui.stage.TimeGestures;
import dev.duality.ui.transport.TransportBar;
import dev.duality.ui.whatif.ParamBar;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Creates the window's panels, gives each the models that it needs, and lays them out. */
public final class Workbench extends VBox {
    /** Lets a playlist take over Next and Back, so that they can lead into another lesson. */
    public interface LessonSequence {
        /** False leaves the move to the lesson. */
        boolean forward();

        boolean backward();

        /** What the button at a lesson's end opens; {@code usual} is the course's next lesson. */
        Optional<Runnable> nextLesson(Optional<Runnable> usual);

        /** What to say once there is nothing more. */
        String ending();
    }

    private static final double GAP = 8;
    /** The window's padding, and the gap between the stage and the side. */
    private static final double MARGINS = 3 * GAP;

    private final StagePair stages;
    private final TimeGestures time;
    private final StageZoom zoom;
    private final SidePanels sidePanels;
    private final RecordBar recordBar;
    private final PickedRecordTools recordTools;
    private final CodePanel code;
    private final VBox side;
    private final DoubleProperty sideShare = new SimpleDoubleProperty(0.3);
    private final PlaybackController playback;
    private final Toolbox tools;
    private final Detour detour;
    private final Pane aboveStages = new Pane();
    private final BooleanProperty presenting = new SimpleBooleanProperty();
    private final BooleanProperty typing = new SimpleBooleanProperty();

    private Optional<LessonSequence> sequence = Optional.empty();

    Workbench(
            WindowModels models, ObservableValue<DrawingStyle> drawingStyle, Supplier<Optional<Runnable>> nextLesson) {
        super(GAP - 1);
        setId("workbench");
        ObservableValue<Optional<DisplayedRun>> shown = models.runner().shown();
        LessonEditor editor = models.editor();
        playback = models.playback();
        models.viewState().projected().bind(presenting);
        tools = models.tools();
        detour = new Detour(models);
        stages = stages(models, drawingStyle);
        time = new TimeGestures(stages.own(), shown, models.viewState(), editor);
        recordBar = Controls.styled(new RecordBar(models.document(), editor, shown), "record-bar");
        recordTools = new PickedRecordTools(models.document(), models.selection(), editor, this::editRecord);
        code = new CodePanel(models.document(), models.runner(), models.playhead(), models.selection());
        ExplanationPanel explanation = new ExplanationPanel(
                new ExplanationPanel.Side(shown, models.selection()),
                new ExplanationPanel.Side(models.comparisonRun().runner().shown(), stages.otherSelection()),
                models.comparisonRun(),
                models.playhead(),
                playback.watching(),
                models.guard(),
                models.viewState(),
                models.followed(),
                recordTools);
        Stream.of(code, explanation).forEach(panel -> {
            Controls.growing(panel).setPrefHeight(0);
            panel.setMinHeight(0);
        });
        side = Controls.unshrinkable(new VBox(GAP, code, explanation));
        side.setId("side");
        side.prefWidthProperty()
                .bind(Bindings.max(
                        Bindings.when(presenting).then(340).otherwise(412),
                        widthProperty().multiply(sideShare)));
        zoom = new StageZoom(stages, time, models.viewState(), shown);
        sidePanels = new SidePanels(
                models,
                stages,
                code,
                explanation,
                widthProperty().subtract(side.prefWidthProperty()).subtract(MARGINS));
        StageBar stageBar = new StageBar(
                shown,
                models.playhead(),
                models.viewState(),
                editor,
                models.comparisonRun(),
                tools,
                zoom,
                sidePanels.openers());

        VBox left = Controls.growing(new VBox(4, stageBar, Controls.growing(layered())));
        left.setMinSize(0, 0);
        left.setPrefWidth(0);
        HBox middle = Controls.growing(new HBox(GAP, left));
        middle.setMinHeight(0);
        middle.setPrefHeight(0);

        TransportBar transport = new TransportBar(
                models.runner(),
                models.playhead(),
                playback,
                models.comparisonRun().diff(),
                models.guard(),
                tools,
                this::next,
                this::back);
        getChildren().addAll(middle, narration(models, nextLesson), transport);
        Controls.follow(
                () -> {
                    boolean desk = !presenting.get();
                    Controls.show(stageBar, desk);
                    Controls.show(transport, desk);
                    Controls.show(side, code.isVisible() || explanation.isVisible());
                    Controls.show(recordBar, desk ? tools.has(Tool.RECORD) : typing.get());
                },
                tools.shown(),
                presenting,
                typing,
                code.visibleProperty(),
                explanation.visibleProperty());
        Controls.addWhenShown(left, params(models));
        Controls.addWhenShown(middle, side);
        Controls.addWhenShown(this, recordBar);
        focusStageAtQuestions();
    }

    /** The bar is in a box of its own, since it also hides itself. */
    private VBox params(WindowModels models) {
        ParamBar bar =
                new ParamBar(models.document(), models.editor(), models.runner().shown(), models.playhead());
        VBox box = new VBox(bar);
        Controls.follow(
                () -> {
                    // A param's name may hint at an answer, and a beginner needs none before the lesson's Try.
                    boolean early = models.guidesBeginner() && playback.stop().get() != PlaybackController.Stop.CLOSING;
                    Controls.show(
                            box,
                            bar.isVisible() && (presenting.get() ? typing.get() : tools.has(Tool.PARAMS) && !early));
                },
                tools.shown(),
                playback.stop(),
                models.document().version(),
                presenting,
                typing,
                bar.visibleProperty());
        return box;
    }

    /** Or the letter that is meant as an answer would be typed into a field. */
    private void focusStageAtQuestions() {
        playback.stop().addListener((stop, was, is) -> {
            if (is == PlaybackController.Stop.QUESTION && !code.editing().get()) {
                stages.own().requestFocus();
            }
        });
    }

    private static StagePair stages(WindowModels models, ObservableValue<DrawingStyle> drawingStyle) {
        ObservableValue<Optional<DisplayedRun>> shown = models.runner().shown();
        StagePanel.Inputs inputs = new StagePanel.Inputs(
                models.followed().staged(),
                models.playhead(),
                models.viewState(),
                models.selection(),
                drawingStyle,
                models.comparisonRun().diff(),
                new StageCues(models.playback(), models.validity(), shown),
                models.tools());
        return new StagePair(inputs, models.runner(), models.comparisonRun(), models.guard(), models.editor()::add);
    }

    private NarrationPanel narration(WindowModels models, Supplier<Optional<Runnable>> nextLesson) {
        return new NarrationPanel(
                new NarrationPanel.Inputs(
                        models.runner().shown(),
                        models.playhead(),
                        models.playback(),
                        models.validity(),
                        models.tried(),
                        models.guard(),
                        presenting),
                new NarrationPanel.Commands(
                        this::editRecord,
                        models.editor()::delete,
                        this::backToScript,
                        () -> sequence.map(way -> way.nextLesson(nextLesson.get()))
                                .orElseGet(nextLesson),
                        () -> sequence.map(LessonSequence::ending).orElse("")));
    }

    /** Ends a detour: the user's changes, what they picked and what they opened all go. */
    public void backToScript() {
        detour.end();
        stages.otherSelection().clear();
        if (presenting.get()) sidePanels.forget();
        putRecordBarAway();
        stages.own().requestFocus();
    }

    public void toggleCode() {
        sidePanels.code.toggle();
    }

    public void toggleStory() {
        sidePanels.story.toggle();
    }

    private StackPane layered() {
        aboveStages.setPickOnBounds(false);
        StackPane layers = new StackPane(stages, aboveStages);
        layers.setMinSize(0, 0);
        layers.setPrefSize(0, 0);
        aboveStages.setMinSize(0, 0);
        return layers;
    }

    public void next() {
        if (!sequence.map(LessonSequence::forward).orElse(false)) playback.next();
    }

    public void back() {
        if (!sequence.map(LessonSequence::backward).orElse(false)) playback.back();
    }

    public void follow(LessonSequence way) {
        sequence = Optional.of(way);
    }

    /** While true, only the stages and the narration show. */
    public BooleanProperty presenting() {
        return presenting;
    }

    /** Whether the record bar has been brought up over a presentation. */
    public boolean typing() {
        return typing.get();
    }

    public void typeRecord() {
        tools.add(Tool.RECORD);
        typing.set(presenting.get());
        recordBar.focus();
    }

    void editRecord(int number) {
        tools.add(Tool.RECORD);
        typing.set(presenting.get());
        recordBar.edit(number);
    }

    public void putRecordBarAway() {
        typing.set(false);
    }

    /** A layer as large as the stages, which lets the mouse through. */
    public Pane aboveStages() {
        return aboveStages;
    }

    public StagePair stages() {
        return stages;
    }

    public RecordBar recordBar() {
        return recordBar;
    }

    public CodePanel code() {
        return code;
    }

    /** How much of the width the code and "What happened" take. */
    public DoubleProperty sideShare() {
        return sideShare;
    }

    TimeGestures time() {
        return time;
    }

    PickedRecordTools recordTools() {
        return recordTools;
    }

    StageZoom zoom() {
        return zoom;
    }

    SidePanels sidePanels() {
        return sidePanels;
    }
}
