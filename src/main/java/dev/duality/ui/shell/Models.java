package dev.duality.ui.shell;

import dev.duality.lesson.Lesson;
import dev.duality.ui.model.Document;
import dev.duality.ui.model.Editor;
import dev.duality.ui.model.Outlook;
import dev.duality.ui.model.Pacing;
import dev.duality.ui.model.Playhead;
import dev.duality.ui.model.Runner;
import dev.duality.ui.model.Selection;
import dev.duality.ui.model.Truth;
import dev.duality.ui.model.Versus;
import dev.duality.worker.Worker;
import java.util.Optional;

/** The window's states, made in the order in which they must hear of a change. Panels are given only those that they need. */
public record Models(
        Document document,
        Runner runner,
        Playhead playhead,
        Editor editor,
        Pacing pacing,
        Selection selection,
        Outlook outlook,
        Truth truth,
        Versus versus) {
    static Models of(Lesson first, Worker worker) {
        Document document = new Document(first);
        Runner runner = new Runner(worker);
        Playhead playhead = new Playhead();
        Selection selection = new Selection(runner.shown(), playhead.step());
        Editor editor = new Editor(document, runner, playhead);
        return new Models(
                document,
                runner,
                playhead,
                editor,
                new Pacing(playhead, runner.shown()),
                selection,
                new Outlook(),
                new Truth(document, new Runner(worker)),
                new Versus(document, runner.shown(), new Runner(worker)));
    }

    /** Forgets what belonged to the lesson that is being left. */
    void clear() {
        pacing.seek(0);
        pacing.predictions().clear();
        selection.clear();
        versus.rival().set(Optional.empty());
        runner.clear();
        outlook.forget();
    }
}
