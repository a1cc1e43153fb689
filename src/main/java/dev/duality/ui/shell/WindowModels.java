package dev.duality.ui.shell;

import dev.duality.lesson.Lesson;
import dev.duality.ui.model.ComparisonRun;
import dev.duality.ui.model.FollowedKey;
import dev.duality.ui.model.LessonDocument;
import dev.duality.ui.model.LessonEditor;
import dev.duality.ui.model.LessonRunner;
import dev.duality.ui.model.NarrationValidity;
import dev.duality.ui.model.PlaybackController;
import dev.duality.ui.model.Playhead;
import dev.duality.ui.model.QuestionGuard;
import dev.duality.ui.model.ScriptedStaging;
import dev.duality.ui.model.Selection;
import dev.duality.ui.model.Toolbox;
import dev.duality.ui.model.TryProgress;
import dev.duality.ui.model.ViewState;
import dev.duality.worker.Worker;

/**
 * The window's models. They are made in the order in which they must be told of a change, since listeners run in order
 * of registration.
 */
public record WindowModels(
        LessonDocument document,
        LessonRunner runner,
        Playhead playhead,
        LessonEditor editor,
        PlaybackController playback,
        FollowedKey followed,
        Selection selection,
        ViewState viewState,
        NarrationValidity validity,
        ComparisonRun comparisonRun,
        ScriptedStaging staging,
        TryProgress tried,
        QuestionGuard guard,
        Toolbox tools) {
    static WindowModels of(Lesson first, Worker worker) {
        LessonDocument document = new LessonDocument(first);
        LessonRunner runner = new LessonRunner(worker);
        Playhead playhead = new Playhead();
        Selection selection = new Selection(runner.shown(), playhead.step());
        LessonEditor editor = new LessonEditor(document, runner, playhead);
        NarrationValidity validity = new NarrationValidity(document, new LessonRunner(worker));
        FollowedKey followed = new FollowedKey(runner.shown(), runner.busy());
        PlaybackController playback = new PlaybackController(playhead, runner.shown(), validity, followed.story());
        ViewState viewState = new ViewState();
        ComparisonRun comparisonRun = new ComparisonRun(document, runner.shown(), new LessonRunner(worker));
        return new WindowModels(
                document,
                runner,
                playhead,
                editor,
                playback,
                followed,
                selection,
                viewState,
                validity,
                comparisonRun,
                new ScriptedStaging(document, editor, playhead, playback, viewState, comparisonRun),
                new TryProgress(document, runner),
                new QuestionGuard(playhead, playback),
                new Toolbox());
    }

    /** Forgets what belonged to the lesson that is being left. */
    void clear() {
        playback.seek(0);
        playback.predictions().clear();
        followed.stop();
        selection.clear();
        runner.clear();
        staging.forget();
        tried.forget();
    }

    /** Whether a beginner is following a lesson's script, and has changed nothing.  */
    boolean guidesBeginner() {
        return !tools.hasAll()
                && !document.edited()
                && document.lesson().questionsAfter(0).findAny().isPresent();
    }
}
