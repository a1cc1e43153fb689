package dev.duality.scene.draw;

import java.util.List;

/** A cubic Bézier curve. */
public record Curve(Point start, Point first, Point second, Point end) {
    public record Point(double x, double y) {
        Point towards(Point other, double fraction) {
            return new Point(x + (other.x - x) * fraction, y + (other.y - y) * fraction);
        }
    }

    private static final double HEAD = 8;

    public static Curve straight(double x1, double y1, double x2, double y2) {
        Point start = new Point(x1, y1);
        Point end = new Point(x2, y2);
        return new Curve(start, start.towards(end, 1 / 3.0), start.towards(end, 2 / 3.0), end);
    }

    /** Leaves and arrives vertically. */
    public static Curve falling(double x1, double y1, double x2, double y2) {
        return new Curve(
                new Point(x1, y1),
                new Point(x1, y1 + (y2 - y1) * 0.9),
                new Point(x2, y1 + (y2 - y1) * 0.1),
                new Point(x2, y2));
    }

    /** Swings out by {@code dx} and {@code dy} between its ends. */
    public static Curve bowed(double x1, double y1, double x2, double y2, double dx, double dy) {
        return new Curve(
                new Point(x1, y1), new Point(x1 + dx, y1 + dy), new Point(x2 + dx, y2 + dy), new Point(x2, y2));
    }

    /** The part from the start up to a fraction. */
    public Curve upTo(double fraction) {
        Point a = start.towards(first, fraction);
        Point b = first.towards(second, fraction);
        Point ab = a.towards(b, fraction);
        return new Curve(start, a, ab, ab.towards(b.towards(second.towards(end, fraction), fraction), fraction));
    }

    public Curve towards(Curve other, double fraction) {
        return new Curve(
                start.towards(other.start, fraction),
                first.towards(other.first, fraction),
                second.towards(other.second, fraction),
                end.towards(other.end, fraction));
    }

    /** The three corners of an arrowhead at the end. */
    public List<Point> head() {
        Point behind = upTo(0.94).end;
        double angle = Math.atan2(end.y - behind.y, end.x - behind.x);
        return List.of(
                end,
                new Point(end.x - HEAD * Math.cos(angle - 0.5), end.y - HEAD * Math.sin(angle - 0.5)),
                new Point(end.x - HEAD * Math.cos(angle + 0.5), end.y - HEAD * Math.sin(angle + 0.5)));
    }
}
