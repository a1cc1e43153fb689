package dev.duality.lesson;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Saves lessons. {@link Lessons#read} opens either form. A failure's message is fit to show. */
public final class LessonStore {
    private LessonStore() {}

    /** Replaces lesson.yaml and the Java file, and leaves whatever else the folder holds. */
    public static void saveFolder(Lesson lesson, Path folder) throws IOException {
        Map<Path, byte[]> files = new LinkedHashMap<>();
        bytes(lesson).forEach((name, content) -> files.put(folder.resolve(name), content));
        AtomicFiles.write(files);
    }

    public static void saveZip(Lesson lesson, Path zip) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(packed)) {
            for (Map.Entry<String, byte[]> file : bytes(lesson).entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue());
            }
        }
        AtomicFiles.write(zip, packed.toByteArray());
    }

    /** Refuses to replace a good file with one that is too big to open again. */
    private static Map<String, byte[]> bytes(Lesson lesson) throws IOException {
        if (lesson.steps().size() > Limits.STEPS) {
            throw new IOException(Limits.tooManySteps());
        }
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (Map.Entry<String, String> file : LessonWriter.files(lesson).entrySet()) {
            byte[] content = file.getValue().getBytes(UTF_8);
            if (content.length > Limits.FILE_BYTES) throw new IOException(Limits.tooBig(file.getKey()));
            files.put(file.getKey(), content);
        }
        return files;
    }
}
