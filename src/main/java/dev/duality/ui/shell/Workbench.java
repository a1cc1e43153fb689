package dev.duality.ui.shell;

import dev.duality.scene.draw.Look;
import dev.duality.ui.code.CodePanel;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.Editor;
import dev.duality.ui.model.Shown;
import dev.duality.ui.narration.NarrationPanel;
import dev.duality.ui.recordbar.RecordBar;
import dev.duality.ui.stage.StageBar;
import dev.duality.ui.stage.Stages;
import dev.duality.ui.stage.TimeGestures;
import dev.duality.ui.story.RecordTools;
import dev.duality.ui.story.StoryPanel;
import dev.duality.ui.transport.TransportBar;
import dev.duality.ui.whatif.ParamBar;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The panels, each given its part of the models, and where they stand in the window. */
public final class Workbench extends VBox {
    private static final double GAP = 8;

    private final Stages stages;
    private final TimeGestures time;
    private final RecordBar recordBar;
    private final RecordTools recordTools;
    private final CodePanel code;
    private final VBox side;
    private final DoubleProperty sideShare = new SimpleDoubleProperty(0.3);

    Workbench(Models models, ObservableValue<Look> look, Supplier<Optional<Runnable>> nextLesson) {
        super(GAP - 1);
        setId("workbench");
        ObservableValue<Optional<Shown>> shown = models.runner().shown();
        Editor editor = models.editor();
        stages = new Stages(
                models.runner(),
                models.versus(),
                models.playhead(),
                models.outlook(),
                models.selection(),
                look,
                editor::add);
        time = new TimeGestures(stages.own(), shown, models.outlook(), editor);
        recordBar = new RecordBar(models.document(), editor, shown);
        recordTools = new RecordTools(models.document(), models.selection(), editor, recordBar::edit);
        code = new CodePanel(models.document(), models.runner(), models.playhead(), models.selection(), look);
        StoryPanel story = new StoryPanel(
                new StoryPanel.Side(shown, models.selection()),
                new StoryPanel.Side(models.versus().runner().shown(), stages.rivalSelection()),
                models.versus(),
                models.playhead(),
                models.outlook(),
                recordTools);
        Stream.of(code, story).forEach(panel -> {
            Controls.growing(panel).setPrefHeight(0);
            panel.setMinHeight(0);
        });
        side = Controls.whole(new VBox(GAP, code, story));
        side.setId("side");
        side.prefWidthProperty().bind(Bindings.max(412, widthProperty().multiply(sideShare)));
        VBox left = Controls.growing(new VBox(
                4,
                new StageBar(shown, models.playhead(), models.outlook(), editor, time),
                Controls.growing(stages),
                new ParamBar(models.document(), editor, shown)));
        left.setMinSize(0, 0);
        left.setPrefWidth(0);
        HBox middle = Controls.growing(new HBox(GAP, left, side));
        middle.setMinHeight(0);
        middle.setPrefHeight(0);
        getChildren()
                .addAll(
                        middle,
                        new NarrationPanel(
                                shown,
                                models.playhead(),
                                models.pacing(),
                                models.truth(),
                                new NarrationPanel.Commands(
                                        recordBar::edit, editor::delete, editor::reset, nextLesson)),
                        new TransportBar(
                                models.runner(),
                                models.playhead(),
                                models.pacing(),
                                models.versus().comparison()),
                        recordBar);
    }

    public Stages stages() {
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

    RecordTools recordTools() {
        return recordTools;
    }

    void toggleSide() {
        Controls.show(side, !side.isVisible());
    }
}
