package dev.duality.lesson;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A lesson that ships inside the app, in a folder under {@code root}. */
record BundledFiles(String root, String name) implements LessonFiles {
    static byte[] resource(String root, String path) {
        try (InputStream in = BundledFiles.class.getResourceAsStream(root + path)) {
            if (in == null) throw new BadInput("the app has no file " + Words.quoted(path));
            return in.readAllBytes();
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    @Override
    public String describe(String path) {
        return name + "/" + path;
    }

    @Override
    public byte[] read(String path) {
        return resource(root, describe(path));
    }
}
