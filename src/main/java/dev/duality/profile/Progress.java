package dev.duality.profile;

import dev.duality.lesson.Ask;
import java.util.Optional;
import java.util.OptionalInt;

/** How far the user has come in each lesson, and what they predicted. A lesson goes by its bundled name or its path. */
public record Progress(Preferences preferences) {
    public Optional<String> lastLesson() {
        return preferences.get("last");
    }

    public void opened(String lesson) {
        preferences.set("last", lesson);
    }

    /** The step at which the user left it. */
    public int position(String lesson) {
        return preferences.number("position." + lesson, 0);
    }

    /** The furthest of the script's own steps that the user has reached. */
    public int furthest(String lesson) {
        return preferences.number("furthest." + lesson, 0);
    }

    public void reached(String lesson, int position, int scriptStep) {
        preferences.set("position." + lesson, position);
        if (scriptStep > furthest(lesson)) preferences.set("furthest." + lesson, scriptStep);
    }

    /** The choice, counted from 1, by the question's text: that survives steps being added or moved. */
    public OptionalInt prediction(String lesson, Ask ask) {
        int choice = preferences.number(name(lesson, ask), 0);
        return choice >= 1 && choice <= ask.choices().size() ? OptionalInt.of(choice) : OptionalInt.empty();
    }

    public void predicted(String lesson, Ask ask, int choice) {
        preferences.set(name(lesson, ask), choice);
    }

    private static String name(String lesson, Ask ask) {
        return "prediction." + Profile.fingerprint(ask.question()) + "." + lesson;
    }
}
