package dev.duality.ui.lessons;

import atlantafx.base.theme.Styles;
import dev.duality.lesson.Course;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.Templates;
import dev.duality.lesson.Words;
import dev.duality.profile.Preferences;
import dev.duality.profile.Profile;
import dev.duality.ui.code.CodeView;
import dev.duality.ui.kit.Controls;
import dev.duality.ui.kit.Overlay;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.VBox;

/** Asks before code runs that Duality did not ship and the user did not type, and remembers each yes. */
public final class Trust {
    private final Preferences preferences;
    private final Overlay overlay;
    private final Runnable changed;
    /** Folders that the user is editing in another program. It lasts as long as the window. */
    private final Set<String> watched = new HashSet<>();

    /** {@code changed} has the preferences saved. */
    public Trust(Preferences preferences, Overlay overlay, Runnable changed) {
        this.preferences = preferences;
        this.overlay = overlay;
        this.changed = changed;
    }

    /** Names all that would run. */
    static String fingerprint(Lesson lesson) {
        return Profile.fingerprint(lesson.setup().code().text());
    }

    public void remember(Lesson lesson) {
        preferences.set("trusted." + fingerprint(lesson), true);
        changed.run();
    }

    public boolean trusts(String origin, Lesson lesson) {
        String fingerprint = fingerprint(lesson);
        if (Desk.fileOf(origin).isEmpty()
                || preferences.get("trusted." + fingerprint).isPresent()) {
            return true;
        }
        if (watched.contains(origin)) remember(lesson);
        return watched.contains(origin)
                || Stream.concat(
                                Templates.names().stream().map(Templates::read),
                                Course.names().stream().map(Course::read))
                        .map(Trust::fingerprint)
                        .anyMatch(fingerprint::equals);
    }

    /** Runs {@code trusted} at once if the code is known, after a yes if it is not, and never after a no. */
    void ask(String origin, Lesson lesson, Runnable trusted) {
        if (trusts(origin, lesson)) {
            trusted.run();
            return;
        }
        CodeView code = new CodeView();
        code.area().setId("trust-code");
        code.area().setWrapText(true);
        code.area().replaceText(lesson.setup().code().text());
        code.area().moveTo(0);
        code.area().showParagraphAtTop(0);
        code.setPrefHeight(330);
        CheckBox always = new CheckBox("Also trust changes to these files until this window closes");
        always.setId("trust-changes");
        Controls.show(always, origin.matches("(?is).*\\.ya?ml"));
        VBox body = new VBox(
                8,
                Controls.label(
                        "“" + Words.shortened(lesson.title(), 70) + "” has Java code that you have not run before."),
                Controls.label(
                        "It can do whatever you can on this computer, so run it only if you trust where it came from."),
                Controls.label(lesson.setup().code().path(), "hint"),
                Controls.styled(code, "framed"));
        body.setId("trust");
        Button refuse = overlay.cancel("Don't run it");
        Button accept = Controls.button(
                "trust-run",
                "Trust and run",
                () -> {
                    remember(lesson);
                    if (always.isSelected()) watched.add(origin);
                    overlay.close();
                    trusted.run();
                },
                Styles.DANGER);
        overlay.dialog("Run this lesson's code?", body, 860, refuse, always, refuse, accept);
    }
}
