package dev.duality.ui.lessons;

import dev.duality.lesson.BadInput;
import dev.duality.lesson.Course;
import dev.duality.lesson.Lesson;
import dev.duality.ui.kit.Notices;
import dev.duality.ui.kit.Overlay;
import dev.duality.ui.model.Rival;
import dev.duality.ui.model.Versus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Pos;

/** Opens lessons by their origin, and shows the list to choose from. */
public final class Opener {
    private final Desk desk;
    private final Versus versus;
    private final Notices notices;
    private final List<Consumer<LessonList>> sections = new ArrayList<>();

    public Opener(Desk desk, Versus versus, Notices notices) {
        this.desk = desk;
        this.versus = versus;
        this.notices = notices;
    }

    /** Opens the lesson that the user named; else the one that they left; else the first. */
    public void start(Optional<String> named) {
        if (!named.map(Desk::originOf)
                .or(desk.progress()::lastLesson)
                .map(this::open)
                .orElse(false)) {
            open(Course.names().get(0));
        }
    }

    /** False, with a notice, if the lesson cannot be read. */
    public boolean open(String origin) {
        try {
            Lesson script = Desk.read(origin);
            desk.open(origin, script);
            script.guide().variants().stream()
                    .filter(variant -> variant.name().equals(script.guide().compare()))
                    .findFirst()
                    .ifPresent(variant -> versus.rival().set(Optional.of(Rival.of(variant))));
            return true;
        } catch (BadInput bad) {
            notices.warn("open", String.valueOf(bad.getMessage()));
            return false;
        }
    }

    /** Opens the course's next lesson, if there is one. */
    public Optional<Runnable> next() {
        List<String> course = Course.names();
        int at = course.indexOf(desk.origin().get());
        return at < 0 || at + 1 == course.size() ? Optional.empty() : Optional.of(() -> open(course.get(at + 1)));
    }

    /** Adds parts to the list, after the course, each time that it is shown. */
    public void addToList(Consumer<LessonList> section) {
        sections.add(section);
    }

    /** {@code opened} runs once a lesson has been chosen. */
    public void showList(Overlay overlay, Runnable opened) {
        LessonList list = new LessonList(
                desk.progress(),
                desk.origin().get(),
                origin -> {
                    overlay.close();
                    open(origin);
                    opened.run();
                },
                overlay::close);
        sections.forEach(section -> section.accept(list));
        overlay.show(list, Pos.TOP_LEFT, list.first());
    }
}
