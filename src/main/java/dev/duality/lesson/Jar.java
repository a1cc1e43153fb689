package dev.duality.lesson;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A jar that a lesson lists. It holds the bytes that were read, so what the user has trusted is what runs. */
public final class Jar implements Serializable {
    private final String path;
    private final String written;
    private final boolean outside;
    private final byte[] content;
    private final String fingerprint;
    private final Place place;

    Jar(String path, String written, boolean outside, byte[] content, Place place) {
        this.path = path;
        this.written = written;
        this.outside = outside;
        this.content = content;
        this.place = place;
        fingerprint = Fingerprints.of(content);
    }

    /** From the lesson's folder, with forward slashes; or absolute, for a jar outside it. */
    public String path() {
        return path;
    }

    /** Whether the jar lies outside the lesson's folder or zip. */
    public boolean outside() {
        return outside;
    }

    /** The SHA-256 of the content, in hex. */
    public String fingerprint() {
        return fingerprint;
    }

    public byte[] content() {
        return content.clone();
    }

    public int size() {
        return content.length;
    }

    /** Where the lesson lists it. */
    public Place place() {
        return place;
    }

    /** How a lesson in this folder names the jar: as its author did, if that still leads to it. */
    String spelledFrom(Path folder) {
        return outside && folder.toAbsolutePath().resolve(written).normalize().equals(Path.of(path)) ? written : path;
    }

    /** Where a zip keeps its copy of an outside jar, so that it still opens once that file is gone. */
    static String spare(String outsidePath) {
        return "outside-jars/" + Fingerprints.brief(outsidePath).substring(0, 16) + ".jar";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Jar jar && path.equals(jar.path) && fingerprint.equals(jar.fingerprint);
    }

    @Override
    public int hashCode() {
        return Objects.hash(path, fingerprint);
    }

    @Override
    public String toString() {
        return path;
    }
}
