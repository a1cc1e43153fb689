package dev.duality.app;

import dev.duality.ui.author.Authoring;
import dev.duality.ui.challenge.Challenges;
import dev.duality.ui.shell.Shell;

/** What is wired into the window beyond its core. */
public final class Features {
    private Features() {}

    public static void install(Shell shell) {
        Authoring.install(shell);
        Classroom.install(shell);
        Challenges.install(shell);
    }
}
