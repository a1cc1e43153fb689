package dev.duality.export.picture;

/** The kinds of picture file. Each one's name, in lower case, is its extension. */
public enum PictureFormat {
    PNG,
    SVG,
    GIF,
    HTML;

    /** Whether it shows one step, and not the whole lesson. */
    public boolean still() {
        return this == PNG || this == SVG;
    }
}
