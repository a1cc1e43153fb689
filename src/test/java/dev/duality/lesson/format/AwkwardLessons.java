package dev.duality.lesson.format;

import dev.duality.lesson.Action;
import dev.duality.lesson.Action.Commit;
import dev.duality.lesson.Action.Compact;
import dev.duality.lesson.Action.Narrate;
import dev.duality.lesson.Action.Pause;
import dev.duality.lesson.Action.Reset;
import dev.duality.lesson.Action.Restart;
import dev.duality.lesson.Action.Resume;
import dev.duality.lesson.Action.Roll;
import dev.duality.lesson.Action.Scale;
import dev.duality.lesson.Action.Send;
import dev.duality.lesson.Action.Wait;
import dev.duality.lesson.DataType;
import dev.duality.lesson.DropCondition;
import dev.duality.lesson.DropReason;
import dev.duality.lesson.Lesson;
import dev.duality.lesson.LessonGuide;
import dev.duality.lesson.Question;
import dev.duality.lesson.RecordSpec;
import dev.duality.lesson.Setup;
import dev.duality.lesson.Step;
import dev.duality.lesson.StepExpectation;
import dev.duality.lesson.Topic;
import dev.duality.lesson.TryGoal;
import dev.duality.lesson.Variant;
import dev.duality.lesson.files.JavaSource;
import dev.duality.lesson.files.Project;
import dev.duality.lesson.staging.Light;
import dev.duality.lesson.staging.Panel;
import dev.duality.lesson.staging.Staging;
import dev.duality.lesson.staging.View;
import dev.duality.support.Limits;
import dev.duality.support.Place;
import dev.duality.support.Times;
import dev.duality.testing.Sends;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded lessons that use every field, filled with text that breaks careless writers. */
public final class AwkwardLessons {
    public static final List<String> PIECES = List.of(
            "",
            " ",
            "  ",
            "a",
            "Zoë",
            "null",
            "NULL",
            "~",
            "NO",
            "007",
            "1.10",
            "10:05",
            ": ",
            ":",
            " #",
            "#",
            ",",
            "- ",
            "?",
            "{",
            "}",
            "[",
            "]",
            "*x",
            "&x",
            "!",
            "|",
            ">",
            "%",
            "@",
            "`",
            "'",
            "\"",
            "\"\"\"",
            "\\",
            "\\n",
            "\\u000a",
            "\\u",
            "*/",
            "/*",
            "\n",
            "\n\n",
            "\r",
            "\r\n",
            "\t",
            "---",
            "...",
            "\0",
            "\u001b",
            "\u007f",
            "\u0085",
            "\u00a0",
            "\u2028",
            "\ufeff",
            "\uffff",
            "日本語",
            "שלום",
            "e\u0301",
            "😀",
            "${HOME}",
            "%s",
            "<<",
            "a sentence of words");

    private final Random random;

    public AwkwardLessons(long seed) {
        random = new Random(seed);
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        for (int pieces = random.nextInt(5); pieces > 0; pieces--) text.append(pick(PIECES));
        return text.toString();
    }

    Lesson lesson() {
        Map<String, Topic> topics = new LinkedHashMap<>();
        for (String name : List.of("in", "null", "007", "-.")) topics.put(name, topic(name));
        Setup setup = new Setup(
                new JavaSource("Topo logy.java", "// " + text().replace("\r", "") + "\nclass T {}"),
                map(this::text),
                3,
                map(this::text),
                topics,
                Map.of(),
                List.of(),
                Project.NONE);
        List<Variant> variants =
                some(() -> new Variant("v" + text(), map(this::text), map(this::text), Map.of("in", topic("in"))));
        LessonGuide guide = new LessonGuide(
                text(),
                tryGoal(),
                text(),
                maybe(pick(List.of(View.values()))),
                some(() -> new Panel(pick(List.of(Panel.Kind.values())), "null", text(), pick(List.of(true, false)))),
                variants,
                variants.isEmpty() ? "" : pick(variants).name(),
                null);
        List<Topic> declared = List.copyOf(topics.values());
        return new Lesson(
                text(),
                text(),
                setup,
                Stream.generate(() -> step(pick(declared)))
                        .limit(random.nextInt(12))
                        .toList(),
                guide);
    }

    private TryGoal tryGoal() {
        if (random.nextBoolean()) return TryGoal.NONE.withTask(text());
        return new TryGoal(
                "do " + text(),
                List.of(
                        new TryGoal.Condition(
                                TryGoal.Counted.TOPIC,
                                "null",
                                maybe(text()),
                                false,
                                maybe(text()),
                                2,
                                Integer.MAX_VALUE),
                        new TryGoal.Condition(TryGoal.Counted.STORE, text(), maybe(text()), true, null, 0, 0),
                        new TryGoal.Condition(
                                TryGoal.Counted.DROPPED, "window-closed", null, true, null, 1, Integer.MAX_VALUE),
                        new TryGoal.Condition(TryGoal.Counted.INSTANCES, "", null, true, null, 4, 4)),
                text());
    }

    private Staging staging() {
        return new Staging(
                maybe(pick(List.of(View.values()))),
                some(() -> new Panel(pick(List.of(Panel.Kind.values())), "007", text(), false)),
                "",
                some(this::light));
    }

    private Light light() {
        String value = maybe(text());
        return new Light(
                pick(List.of(Light.Kind.values())),
                "null",
                maybe(text()),
                value,
                value == null && pick(List.of(true, false)),
                text(),
                pick(List.of(true, false)));
    }

    private Topic topic(String name) {
        List<DataType> types = List.of(DataType.values());
        return new Topic(
                name,
                pick(types),
                pick(types),
                1 + random.nextInt(4),
                pick(List.of(Topic.Partitioner.values())),
                map(this::text));
    }

    private Step step(Topic topic) {
        Send send = Sends.of(
                topic.name(),
                data(topic.key()),
                data(topic.value()),
                maybe(time()),
                maybe(random.nextInt(topic.partitions())));
        Action action = random.nextBoolean()
                ? send
                : pick(List.of(
                        new Wait(time()),
                        new Commit(),
                        new Roll(topic.name()),
                        new Compact("duality-x-changelog"),
                        new Restart(2, random.nextBoolean()),
                        new Scale(4),
                        new Pause(),
                        new Resume(),
                        new Reset(),
                        new Narrate()));
        Question question = new Question(
                text(),
                List.of(new Question.Choice(text(), text()), new Question.Choice(text(), "")),
                1 + random.nextInt(2));
        Supplier<List<RecordSpec>> items = () -> some(() -> RecordSpec.of(maybe(text()), maybe(text()))
                .withTime(maybe(time()))
                .withPartition(maybe(2)));
        StepExpectation expect = new StepExpectation(
                random.nextBoolean() ? Map.of() : Map.of(topic.name(), items.get()),
                map(items),
                maybe(some(() -> new StepExpectation.Drop(
                        maybe(text()), new DropCondition(text(), maybe(DropReason.WINDOW_CLOSED))))),
                maybe(text()));
        return new Step(
                action,
                text(),
                maybe(question),
                random.nextBoolean() ? expect : StepExpectation.NOTHING,
                random.nextBoolean() ? staging() : Staging.NONE,
                random.nextBoolean(),
                Place.NOWHERE);
    }

    private String data(DataType type) {
        return maybe(
                switch (type) {
                    case STRING -> text() + (random.nextInt(20) == 0 ? "\ud83d" : "");
                    case LONG -> String.valueOf(random.nextLong());
                    case INT -> String.valueOf(random.nextInt());
                    case DOUBLE -> String.valueOf(random.nextGaussian() * 1e9);
                    case JSON ->
                        pick(List.of("null", "1.10", "\"it's\"", "{\"a\": [1, null]}", "{\n  \"b\": \"\\u00e9\"\n}"));
                });
    }

    private long time() {
        return random.nextLong(pick(List.of(Times.MINUTE, Times.DAY, 400 * Times.DAY, Limits.TIME)));
    }

    private <T> Map<String, T> map(Supplier<T> value) {
        Map<String, T> map = new LinkedHashMap<>();
        some(this::text).forEach(name -> map.put(random.nextInt(50) == 0 ? name.repeat(600) : name, value.get()));
        return map;
    }

    private <T> List<T> some(Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(3)).toList();
    }

    private <T> T maybe(T value) {
        return random.nextInt(3) == 0 ? null : value;
    }

    private <T> T pick(List<? extends T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The lesson without what says where it was read from. */
    static Lesson unplaced(Lesson lesson) {
        Setup setup = lesson.setup();
        return lesson.withSetup(new Setup(
                        new JavaSource(setup.code().fileName(), setup.code().text()),
                        setup.params(),
                        setup.instances(),
                        setup.config(),
                        setup.topics(),
                        Map.of(),
                        setup.jars(),
                        setup.project()))
                .withSteps(lesson.steps().stream()
                        .map(step -> step.withPlace(Place.NOWHERE))
                        .toList());
    }
}
