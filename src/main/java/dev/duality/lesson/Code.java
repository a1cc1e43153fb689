package dev.duality.lesson;

/** The lesson's Java file. {@code path} is what messages call it. */
public record Code(String path, String text) {
    public String fileName() {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    public Place at(int line) {
        return new Place(path, line);
    }
}
