package dev.duality.lesson;

/** The files of one lesson, wherever they are kept. No path leads out of the lesson. */
public interface LessonFiles {
    String YAML = "lesson.yaml";

    /** What messages call the file. */
    String describe(String path);

    /** The file's bytes. Throws {@link BadInput} with the cause if they cannot be had. */
    byte[] read(String path);
}
