package dev.duality.lesson;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The lessons that ship with the app, in teaching order. */
public final class Course {
    private static final String ROOT = "/dev/duality/lessons/";

    public record Part(String title, List<String> lessons) {}

    private Course() {}

    public static List<Part> parts() {
        Yaml course = YamlParser.parse("course.yaml", TextFiles.decode(resource("course.yaml")));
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
        return LessonReader.read(new Bundled(name), LessonFiles.YAML);
    }

    private static byte[] resource(String path) {
        try (InputStream in = Course.class.getResourceAsStream(ROOT + path)) {
            if (in == null) throw new BadInput("the app has no file " + Words.quoted(path));
            return in.readAllBytes();
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    private record Bundled(String name) implements LessonFiles {
        @Override
        public String describe(String path) {
            return name + "/" + path;
        }

        @Override
        public byte[] read(String path) {
            return resource(describe(path));
        }
    }
}
