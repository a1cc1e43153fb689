package dev.duality.export.picture;

import dev.duality.scene.draw.Shape;
import java.util.List;

/** A whole image: its shapes, whose origin lies one margin in from the top left, and its words for those who cannot see it. */
record Slide(double width, double height, double margin, List<Shape> shapes, String title, String description) {}
