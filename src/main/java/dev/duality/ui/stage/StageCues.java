package dev.duality.ui.stage;

import dev.duality.lesson.Action.Send;
import dev.duality.scene.Storyboard;
import dev.duality.scene.draw.Picture;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.model.DisplayedRun;
import dev.duality.ui.model.NarrationValidity;
import dev.duality.ui.model.PlaybackController;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;

/** What the lesson adds to the picture of its run: what its words point at, and the record that a question is about. */
public final class StageCues {
    private final PlaybackController playback;
    private final NarrationValidity validity;
    private final ObservableValue<Optional<DisplayedRun>> own;

    /** {@code own} is the lesson's own run. */
    public StageCues(
            PlaybackController playback, NarrationValidity validity, ObservableValue<Optional<DisplayedRun>> own) {
        this.playback = playback;
        this.validity = validity;
        this.own = own;
    }

    void follow(Runnable changed) {
        Controls.follow(changed, playback.stop(), validity.evidence());
    }

    /** The picture of either run at the end of a step. */
    public Picture atRest(Storyboard storyboard, DisplayedRun run, int step) {
        if (playback.stop().get() == PlaybackController.Stop.QUESTION) {
            return storyboard.awaiting(
                    step,
                    run.step(step + 1)
                            .filter(next -> next.action() instanceof Send send
                                    && send.record().partition() != null)
                            .isPresent());
        }
        return storyboard.lit(
                step,
                own.getValue()
                        .filter(lessons -> step <= lessons.steps())
                        .flatMap(lessons -> lessons.step(step)
                                .map(shown -> shown.staging()
                                        .lightOn(!lessons.trace()
                                                .equals(run.trace().whole())))
                                .filter(lights -> lights.isEmpty() || validity.holds(lessons, step)))
                        .orElse(List.of()));
    }
}
