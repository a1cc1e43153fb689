package dev.duality.lesson;

/** Hears how far the reading of a record file has come, on the thread that reads. */
public interface ImportProgress {
    ImportProgress NONE = fraction -> true;

    /** Return false to cancel, which ends the reading with a {@link CancellationException}. */
    boolean reached(double fraction);
}
