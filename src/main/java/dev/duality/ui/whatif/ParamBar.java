package dev.duality.ui.whatif;

import atlantafx.base.theme.Styles;
import dev.duality.scene.draw.TimeAxis;
import dev.duality.scene.draw.TimeScale;
import dev.duality.support.BadInput;
import dev.duality.support.Limits;
import dev.duality.support.Times;
import dev.duality.trace.Plan.ParamInfo;
import dev.duality.trace.Plan.ParamType;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.DisplayedRun;
import dev.duality.ui.model.LessonDocument;
import dev.duality.ui.model.LessonEditor;
import dev.duality.ui.model.Playhead;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A control for each argument of the lesson's {@code build}. The run follows while one is dragged. */
public final class ParamBar extends FlowPane {
    private final LessonDocument document;
    private final LessonEditor editor;
    private final List<Consumer<Map<String, String>>> followers = new ArrayList<>();
    private List<Object> builtFor = List.of();
    private boolean following;

    public ParamBar(
            LessonDocument document,
            LessonEditor editor,
            ObservableValue<Optional<DisplayedRun>> shown,
            Playhead playhead) {
        super(22, 2);
        this.document = document;
        this.editor = editor;
        setId("params");
        Controls.beforeNextFrame(
                () -> {
                    List<ParamInfo> params =
                            shown.getValue().map(run -> run.at(0).trace().plan().params()).orElse(List.of()).stream()
                                    // The run on show may be of older code than the document's.
                                    .filter(param ->
                                            document.lesson().setup().params().containsKey(param.name()))
                                    .toList();
                    List<Object> wanted =
                            List.of(params, document.original().setup().params());
                    if (!wanted.equals(builtFor)) build(params);
                    builtFor = wanted;
                    following = true;
                    Map<String, String> first = document.lesson().setup().params();
                    Map<String, String> now = new HashMap<>(first);
                    now.putAll(document.lesson()
                            .setupAt(Math.min(
                                    playhead.step().get(),
                                    document.lesson().steps().size()))
                            .params());
                    followers.forEach(follower -> follower.accept(now));
                    // A control sets the value at the start, which a deployment since may have replaced.
                    for (int i = 0; i < params.size(); i++) {
                        String name = params.get(i).name();
                        getChildren().get(i).setDisable(!Objects.equals(first.get(name), now.get(name)));
                    }
                    following = false;
                },
                shown,
                document.version(),
                playhead.step());
    }

    private void build(List<ParamInfo> params) {
        followers.clear();
        getChildren()
                .setAll(params.stream()
                        .map(param -> Controls.row(
                                8,
                                Controls.label(param.name(), "strong"),
                                switch (param.type()) {
                                    case DURATION, NUMBER -> slider(param);
                                    case CHOICE, BOOLEAN -> choices(param);
                                    case TEXT -> typed(param, 14);
                                }))
                        .toList());
        Controls.show(this, !params.isEmpty());
    }

    private void set(ParamInfo param, String text, @Nullable Object gesture) {
        if (!following) editor.changeSetup(setup -> setup.withParams(Map.of(param.name(), text)), gesture);
    }

    private Node choices(ParamInfo param) {
        HBox row = Controls.row(2);
        for (String choice : param.choices()) {
            ToggleButton button = Controls.unshrinkable(
                    Controls.styled(new ToggleButton(choice.toLowerCase(Locale.ROOT)), "view-tab"));
            button.setMnemonicParsing(false);
            button.setId("param-" + param.name() + "-" + button.getText());
            button.setAccessibleText(param.name() + " " + choice);
            button.setOnAction(pressed -> {
                button.setSelected(true);
                set(param, choice, null);
            });
            followers.add(values -> button.setSelected(choice.equalsIgnoreCase(values.get(param.name()))));
            row.getChildren().add(button);
        }
        return row;
    }

    /** A value that cannot be read is sent all the same: the engine's message names the param and what it may be. */
    private TextField typed(ParamInfo param, int columns) {
        TextField field =
                Controls.styled(Controls.field("param-" + param.name() + "-text", "", param.name()), Styles.SMALL);
        field.setPrefColumnCount(columns);
        Runnable take = () -> {
            String old = document.lesson().setup().params().getOrDefault(param.name(), "");
            if (param.type() == ParamType.DURATION) field.setText(Times.inUnitOf(old, field.getText()));
            set(param, field.getText(), null);
        };
        field.setOnAction(entered -> take.run());
        field.focusedProperty().addListener((focus, was, is) -> {
            if (!is
                    && getChildren().contains(field.getParent().getParent())
                    && document.lesson().setup().params().containsKey(param.name())) {
                take.run();
            }
        });
        followers.add(values -> field.setText(values.getOrDefault(param.name(), "")));
        return field;
    }

    private Node slider(ParamInfo param) {
        boolean duration = param.type() == ParamType.DURATION;
        long written = number(document.original().setup().params().get(param.name()), duration);
        // A grace of zero says nothing of its scale; the lesson's other durations do.
        long scale = written > 0 || !duration
                ? Math.max(4, Math.abs(written))
                : Math.max(
                        Times.SECOND,
                        document.original().setup().params().values().stream()
                                .mapToLong(text -> number(text, true))
                                .max()
                                .orElse(0));
        long notch = new TimeAxis(0, 30, new TimeScale(0, 3 * scale, List.of())).step(1);
        Slider slider = Controls.styled(
                new Slider(Math.min(0.0, (double) written), 3.0 * scale, (double) written), Styles.SMALL);
        slider.setId("param-" + param.name());
        slider.setAccessibleText(param.name());
        slider.setBlockIncrement((double) notch);
        slider.setPrefWidth(130);
        AtomicReference<Object> gesture = new AtomicReference<>(new Object());
        slider.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> gesture.set(new Object()));
        slider.valueProperty().addListener((value, was, is) -> {
            long rounded = Math.round(is.doubleValue() / notch) * notch;
            set(param, duration ? Times.duration(rounded) : String.valueOf(rounded), gesture.get());
        });
        followers.add(values -> {
            if (!slider.isValueChanging()) slider.setValue((double) number(values.get(param.name()), duration));
        });
        return Controls.row(6, slider, typed(param, 4));
    }

    private static long number(@Nullable String text, boolean duration) {
        try {
            return text == null
                    ? 0
                    : duration
                            ? Times.parseDuration(text)
                            : Math.max(-Limits.TIME, Math.min(Limits.TIME, Long.parseLong(text.strip())));
        } catch (BadInput | NumberFormatException other) {
            return 0;
        }
    }
}
