package dev.duality.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.duality.lesson.Course;
import dev.duality.ui.model.Pacing;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every step of every bundled lesson, in the real window with its real fonts. */
class LegibilityTest {
    @TempDir
    static Path home;

    private static Window window;

    @BeforeAll
    static void open() {
        window = new Window(home, null);
    }

    @AfterAll
    static void close() {
        window.close();
    }

    static List<String> lessons() {
        return Course.names();
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void noTextIsClippedOrCovered(String lesson) {
        Set<String> faults = new LinkedHashSet<>();
        window.open(lesson);
        for (int width : List.of(1280, 1920)) {
            window.resize(width, width * 9 / 16);
            walk(width + " wide", faults);
        }
        assertThat(faults).isEmpty();
    }

    /** Next stops at each question and at the end; every question gets a wrong answer, which is the longest to tell. */
    private static void walk(String where, Set<String> faults) {
        Pacing pacing = window.models().pacing();
        window.seek(0);
        for (boolean more = true; more; window.frame()) {
            more = Window.get(() -> {
                String place =
                        where + ", step " + window.models().playhead().step().get() + " "
                                + pacing.stop().get() + ": ";
                ScreenText.faults(window.stage.getScene()).forEach(fault -> faults.add(place + fault));
                boolean last = pacing.stop().get() == Pacing.Stop.CLOSING
                        || (window.models().playhead().last().get() == 0);
                if (pacing.stop().get() == Pacing.Stop.QUESTION) {
                    pacing.answer(pacing.question().orElseThrow().answer() == 1 ? 2 : 1);
                } else {
                    pacing.next();
                }
                return !last;
            });
        }
    }
}
