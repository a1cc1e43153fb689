package dev.duality.ui.stage;

import dev.duality.lesson.Action;
import dev.duality.scene.Storyboard;
import dev.duality.scene.draw.DrawingStyle;
import dev.duality.scene.draw.Picture;
import dev.duality.scene.draw.PressTarget;
import dev.duality.scene.draw.PressTarget.AddSteps;
import dev.duality.scene.draw.PressTarget.SelectEvent;
import dev.duality.scene.draw.PressTarget.SelectGate;
import dev.duality.scene.draw.PressTarget.Toggle;
import dev.duality.scene.draw.Rect;
import dev.duality.scene.overlay.SelectionHighlight;
import dev.duality.scene.parts.Interaction;
import dev.duality.scene.parts.ViewOptions;
import dev.duality.support.DualityBug;
import dev.duality.trace.compare.TraceDiff;
import dev.duality.trace.words.DisplayText;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.DisplayedRun;
import dev.duality.ui.model.Playhead;
import dev.duality.ui.model.Selection;
import dev.duality.ui.model.Tool;
import dev.duality.ui.model.Toolbox;
import dev.duality.ui.model.ViewState;
import dev.duality.ui.paint.CardNode;
import dev.duality.ui.paint.PicturePane;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.HPos;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * Shows one run's picture at the playhead. It pans as a whole only when the window is too small to show the view
 * readably.
 */
public final class StagePanel extends Region {
    /** What a stage draws from. {@code comparison} has this run on its left. */
    public record Inputs(
            ObservableValue<Optional<DisplayedRun>> shown,
            Playhead playhead,
            ViewState viewState,
            Selection selection,
            ObservableValue<DrawingStyle> drawingStyle,
            ObservableValue<Optional<TraceDiff>> comparison,
            StageCues cues,
            Toolbox tools) {}

    private final Inputs inputs;
    private final @Nullable Consumer<Action> actions;
    private final PicturePane pane = new PicturePane(this::pressed);
    private final StageViewport viewport = new StageViewport(this, pane);
    private final Label waiting = Controls.label("Starting Kafka Streams…", "muted");
    private final Rectangle clip = new Rectangle();
    private final Map<String, Integer> scrolls = new HashMap<>();
    private @Nullable Storyboard storyboard;
    private @Nullable SelectionHighlight highlight;
    private @Nullable Picture picture;
    private @Nullable Picture resting;

    private double wheel;

    /** {@code actions} takes the steps that the user adds by the stage's buttons; with null it has none. */
    public StagePanel(String id, Inputs inputs, @Nullable Consumer<Action> actions) {
        this.inputs = inputs;
        this.actions = actions;
        setId(id);
        setMinSize(0, 0);
        setPrefSize(0, 0);
        setFocusTraversable(true);
        setAccessibleText("Stage");
        setClip(clip);

        pane.setManaged(false);
        getChildren().addAll(pane, waiting);
        getChildren().addAll(viewport.bars());
        Controls.follow(
                this::layOutAgain,
                inputs.shown(),
                inputs.viewState().changes(),
                inputs.viewState().projected(),
                inputs.drawingStyle(),
                inputs.comparison(),
                inputs.tools().shown(),
                widthProperty(),
                heightProperty());
        inputs.cues().follow(this::highlightAgain);
        Controls.follow(
                this::highlightAgain,
                inputs.selection().events(),
                inputs.selection().gate());
        Controls.follow(this::requestLayout, inputs.playhead().position());
        Controls.follow(this::stepped, inputs.playhead().step());
        addEventHandler(ScrollEvent.SCROLL, this::scrolled);
        addEventHandler(KeyEvent.KEY_PRESSED, this::scrolledByKey);
        addEventHandler(MouseEvent.MOUSE_PRESSED, viewport::grab);
        addEventHandler(MouseEvent.MOUSE_DRAGGED, move -> {
            // On the event-time axis a drag moves a record or the axis itself.
            if (picture != null && picture.axis() == null && !move.isStillSincePress()) viewport.drag(move);
        });
        pane.onKeyboardFocus(card -> viewport.reveal(card.box()));
        setOnMouseClicked(click -> {
            requestFocus();
            if (click.isStillSincePress()) inputs.selection().clear();
        });
    }

    /** What is on screen now. */
    public Optional<Picture> picture() {
        return Optional.ofNullable(picture);
    }

    /** Where a box of the picture is in the scene, however far the stage has scrolled. */
    public Bounds inScene(Rect box) {
        return pane.localToScene(new BoundingBox(box.x(), box.y(), box.width(), box.height()));
    }

    /** Moves the picture by a fraction of the stage's width. */
    void pan(double fraction) {
        viewport.pan(getWidth() * fraction, 0);
    }

    /** Whether the view would be short of room on a stage of this width. */
    public boolean crampedAt(double width) {
        return inputs.shown()
                .getValue()
                .filter(run -> new Storyboard(
                                run.trace(), options(run), inputs.drawingStyle().getValue(), width, getHeight())
                        .cramped())
                .isPresent();
    }

    /** @param share how much of the picture is in sight at once, from 0 to 1 */
    record Fit(double share, double magnification) {}

    /** How the picture would fit a stage of this size. */
    Fit fitAt(double width, double height) {
        return inputs.shown()
                .getValue()
                .map(run -> {
                    Storyboard board = new Storyboard(
                            run.trace(), options(run), inputs.drawingStyle().getValue(), width, height);
                    int step = Math.min(run.steps(), inputs.playhead().step().get());
                    Picture whole = board.at(step);
                    return new Fit(
                            Math.min(1, width / whole.width()) * Math.min(1, height / whole.height()),
                            board.magnification(step));
                })
                .orElse(new Fit(1, 1));
    }

    /** Says what is happening while there is no picture. */
    public void setPlaceholder(String text) {
        waiting.setText(text);
    }

    /** How long a step takes at normal speed. */
    public double seconds(int step) {
        return inputs.shown()
                .getValue()
                .map(run -> storyboard(run).seconds(step))
                .orElse(0.0);
    }

    private void layOutAgain() {
        storyboard = null;
        highlightAgain();
    }

    private void highlightAgain() {
        highlight = null;
        resting = null;
        requestLayout();
    }

    private void stepped() {
        viewport.follow();
        if (scrolls.isEmpty()) {
            highlightAgain();
        } else {
            scrolls.clear();
            layOutAgain();
        }
    }

    private Storyboard storyboard(DisplayedRun run) {
        if (storyboard == null) {
            storyboard = new Storyboard(
                    run.trace(), options(run), inputs.drawingStyle().getValue(), getWidth(), getHeight());
        }
        return storyboard;
    }

    private ViewOptions options(DisplayedRun run) {
        ViewOptions options = inputs.viewState().viewOptions(run);
        Interaction.Surface surface = actions == null || !inputs.tools().has(Tool.APPLICATION)
                ? Interaction.Surface.STAGE_WITHOUT_ACTIONS
                : Interaction.Surface.STAGE;
        // A new run is announced a moment before its comparison is.
        TraceDiff comparison = inputs.comparison()
                .getValue()
                .filter(both -> both.own().equals(run.trace()))
                .orElse(null);
        return options.with(options.interaction().on(surface, Map.copyOf(scrolls), comparison));
    }

    // Painting happens here, once a frame, however many of its inputs have changed.
    @Override
    protected void layoutChildren() {
        clip.setWidth(getWidth());
        clip.setHeight(getHeight());
        layoutInArea(waiting, 0, 0, getWidth(), getHeight(), 0, HPos.CENTER, VPos.CENTER);

        try {
            paint();
        } catch (RuntimeException | Error thrown) {
            // JavaFX would never lay out the window again after an exception had left a layout pass.
            picture = null;
            pane.clear();
            DualityBug.report(thrown);
        }
    }

    private void paint() {
        picture = inputs.shown().getValue().map(this::sample).orElse(null);
        waiting.setVisible(picture == null);
        viewport.show(picture);
        if (picture == null) {
            pane.clear();
        } else {
            pane.paint(picture);
        }
    }

    private Picture sample(DisplayedRun run) {
        int step = Math.min(run.steps(), inputs.playhead().step().get());
        if (highlight == null) {
            highlight = new SelectionHighlight(
                    run.at(step).trace(),
                    run.trace().state(step),
                    inputs.selection().picked(run),
                    inputs.selection().gate().getValue());
        }
        double position = inputs.playhead().position().get();
        if (position != step) {
            return highlight.on(
                    storyboard(run).at(position), inputs.drawingStyle().getValue());
        }
        if (resting == null) resting = inputs.cues().atRest(storyboard(run), run, step);
        return highlight.on(resting, inputs.drawingStyle().getValue());
    }

    private void pressed(CardNode node, PressTarget target, boolean second) {
        if (target instanceof SelectEvent pick) {
            node.requestFocus();
            inputs.selection().toggle(pick.event(), second);
        } else if (target instanceof SelectGate gate) {
            node.requestFocus();
            inputs.selection().toggleGate(gate.nodes());
        } else if (target instanceof Toggle toggle) {
            inputs.viewState().toggle(toggle.part());
        } else if (target instanceof AddSteps offer && actions != null) {
            Consumer<Action> add = actions;
            if (offer.actions().size() == 1) {
                add.accept(offer.actions().get(0));
            } else {
                new ContextMenu(offer.actions().stream()
                                .map(action -> Controls.item(
                                        DisplayText.capitalized(DisplayText.action(action)), () -> add.accept(action)))
                                .toArray(MenuItem[]::new))
                        .show(node, Side.BOTTOM, 0, 0);
            }
        }
    }

    private void scrolled(ScrollEvent scroll) {
        double distance = -(Math.abs(scroll.getDeltaX()) > Math.abs(scroll.getDeltaY())
                ? scroll.getDeltaX()
                : scroll.getDeltaY());
        Point2D at = viewport.inPicture(scroll.getX(), scroll.getY());
        Optional<Picture.Scroller> list = picture().stream()
                .flatMap(now -> now.scrollers().stream())
                .filter(scroller -> scroller.area().contains(at.getX(), at.getY()))
                .findFirst();
        // A touchpad sends many small moves where a wheel sends one notch.
        wheel += distance / 40;
        int lines = (int) wheel;
        wheel -= lines;
        if (list.isEmpty() || (lines != 0 && !scroll(list.get(), lines))) {
            viewport.wheel(-scroll.getDeltaX(), -scroll.getDeltaY());
        }
    }

    private void scrolledByKey(KeyEvent key) {
        if ((key.getCode() != KeyCode.UP && key.getCode() != KeyCode.DOWN) || key.isAltDown()) return;
        int sign = key.getCode() == KeyCode.UP ? -1 : 1;
        String group = key.getTarget() instanceof CardNode node ? node.card().group() : "";
        Optional<Picture.Scroller> list = picture().stream()
                .flatMap(now -> now.scrollers().stream())
                .filter(scroller -> scroller.group().equals(group))
                .findFirst();
        if (list.isEmpty()
                || !scroll(list.get(), sign * (key.isShiftDown() ? list.get().visible() : 1))) {
            viewport.pan(0, sign * 40);
        }
        keepFocusIn(group);
        key.consume();
    }

    /** The card with the focus may have scrolled out of sight; its neighbour takes over. */
    private void keepFocusIn(String group) {
        layout();
        if (group.isEmpty() || (getScene().getFocusOwner() instanceof CardNode node && node.getScene() != null)) return;
        pane.getChildren().stream()
                .filter(child -> child instanceof CardNode node
                        && node.isFocusTraversable()
                        && node.card().group().equals(group))
                .reduce((a, b) -> b)
                .ifPresent(Node::requestFocus);
    }

    private boolean scroll(Picture.Scroller list, int lines) {
        int first = Math.max(
                0, Math.min(list.total() - list.visible(), scrolls.getOrDefault(list.group(), list.first()) + lines));
        if (first == list.first()) return false;
        scrolls.put(list.group(), first);
        layOutAgain();
        return true;
    }
}
