package dev.duality.scene.draw;

/** How a card's box is painted. Colours are ARGB, and 0 paints nothing. */
public record Skin(int fill, int stroke, double strokeWidth, boolean dashed, double radius) {
    public static final Skin NONE = new Skin(0, 0, 0, false, 0);

    public static Skin filled(int fill, double radius) {
        return new Skin(fill, 0, 0, false, radius);
    }

    public Skin outlined(int colour, double width) {
        return new Skin(fill, colour, width, dashed, radius);
    }

    public Skin dashed(int colour, double width) {
        return new Skin(fill, colour, width, true, radius);
    }
}
