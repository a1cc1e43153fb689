package dev.duality.ui.present;

import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.OptionalLong;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.control.Label;

/** The time since the talk began, and the time of day. */
final class TalkClock extends Label {
    private final Timeline ticks = new Timeline(new KeyFrame(javafx.util.Duration.seconds(0.5), tick -> update()));
    private OptionalLong started = OptionalLong.empty();

    TalkClock() {
        setId("clock");
        setMinWidth(USE_PREF_SIZE);
        ticks.setCycleCount(Animation.INDEFINITE);
    }

    /** Leaving the presentation for a moment does not restart the talk. */
    void startOnce() {
        if (started.isEmpty()) restart();
    }

    void restart() {
        started = OptionalLong.of(System.nanoTime());
        update();
    }

    void setTicking(boolean seen) {
        update();
        if (seen) {
            ticks.play();
        } else {
            ticks.stop();
        }
    }

    private void update() {
        Duration elapsed = Duration.ofNanos(started.isPresent() ? System.nanoTime() - started.getAsLong() : 0);
        setText(String.format(
                Locale.ROOT,
                "%d:%02d elapsed · %tR",
                elapsed.toMinutes(),
                elapsed.toSecondsPart(),
                LocalTime.now(ZoneId.systemDefault())));
    }
}
