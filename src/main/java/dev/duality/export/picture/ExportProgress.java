package dev.duality.export.picture;

import java.util.concurrent.CancellationException;

/** Hears how far a long export has come, on the thread that runs it. */
public interface ExportProgress {
    ExportProgress UNWATCHED = fraction -> true;

    /** Answering false ends the export with a {@link CancellationException}, before any file is touched. */
    boolean proceed(double fraction);

    default void reach(double fraction) {
        if (!proceed(fraction)) throw new CancellationException("the export was cancelled");
    }
}
