package dev.duality.ui.model;

import dev.duality.trace.Comparison;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The run that stands beside the lesson's own, if the user is comparing. */
public final class Versus {
    private final Runner runner;
    private final ObjectProperty<Optional<Rival>> rival = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableValue<Optional<Comparison>> comparison;

    public Versus(Document document, ObservableValue<Optional<Shown>> own, Runner runner) {
        this.runner = runner;
        Runnable follow = () -> rival.get()
                .ifPresent(other -> runner.follow(
                        Rival.fitted(other.change().apply(document.lesson())),
                        other.mode(),
                        document.lesson().steps().size()));
        document.version().addListener((version, was, is) -> follow.run());
        rival.addListener((value, was, is) -> {
            runner.clear();
            follow.run();
        });
        comparison = Bindings.createObjectBinding(
                () -> own.getValue()
                        .flatMap(
                                left -> runner.shown().get().map(right -> new Comparison(left.trace(), right.trace()))),
                own,
                runner.shown());
    }

    public ObjectProperty<Optional<Rival>> rival() {
        return rival;
    }

    public Runner runner() {
        return runner;
    }

    public ObservableValue<Optional<Comparison>> comparison() {
        return comparison;
    }
}
