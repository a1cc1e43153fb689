package dev.duality.lesson;

import java.util.List;

/** A topology with the records that teach it. */
public record Lesson(String title, String summary, Setup setup, List<Step> steps, Guide guide) {
    public static final int FORMAT = 1;

    public Lesson {
        steps = List.copyOf(steps);
    }

    public Lesson withSetup(Setup changed) {
        return new Lesson(title, summary, changed, steps, guide);
    }

    public Lesson withSteps(List<Step> changed) {
        return new Lesson(title, summary, setup, changed, guide);
    }

    public List<Action> actions() {
        return steps.stream().map(Step::action).toList();
    }

    /** Whether a run of the earlier lesson can go on as a run of this one: only steps at the end are new. */
    public boolean continues(Lesson earlier) {
        if (steps.size() < earlier.steps.size() || !setup.equals(earlier.setup)) return false;
        for (int i = 0; i < earlier.steps.size(); i++) {
            if (!steps.get(i).action().equals(earlier.steps.get(i).action())) return false;
        }
        return true;
    }
}
