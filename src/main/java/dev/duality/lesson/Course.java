package dev.duality.lesson;

import java.util.List;

/** The lessons that ship with the app, in teaching order. */
public final class Course {
    private static final String ROOT = "/dev/duality/lessons/";

    public record Part(String title, List<String> lessons) {}

    private Course() {}

    public static List<Part> parts() {
        Yaml course = YamlParser.parse("course.yaml", TextFiles.decode(BundledFiles.resource(ROOT, "course.yaml")));
        return course.entries().entrySet().stream()
                .map(part -> new Part(
                        part.getKey(),
                        part.getValue().items().stream().map(Yaml::text).toList()))
                .toList();
    }

    public static List<String> names() {
        return parts().stream().flatMap(part -> part.lessons().stream()).toList();
    }

    public static Lesson read(String name) {
        return LessonReader.read(new BundledFiles(ROOT, name), LessonFiles.YAML);
    }
}
