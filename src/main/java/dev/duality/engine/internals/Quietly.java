package dev.duality.engine.internals;

/** For tearing down after a run, when a second failure would only hide the first. */
final class Quietly {
    private Quietly() {}

    static void run(Runnable cleanUp) {
        try {
            cleanUp.run();
        } catch (RuntimeException | Runaway | StackOverflowError ignored) {
            // Nothing is left to report it to.
        }
    }
}
