package dev.proofload.load;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A shape as a line through points, for a preview. */
public record ShapeLine(String xAxis, String yAxis, List<Point> points, String caption) {

    public record Point(double x, double y) {}

    /** One level after another, each as wide as its entry in {@code widths}. */
    static ShapeLine ofLevels(String xAxis, List<Integer> users, List<Double> widths, String caption) {
        List<Point> points = new ArrayList<>();
        double x = 0;
        for (int level = 0; level < users.size(); level++) {
            points.add(new Point(x, users.get(level)));
            x += widths.get(level);
            points.add(new Point(x, users.get(level)));
        }
        return new ShapeLine(xAxis, "users", points, caption);
    }

    static double seconds(Duration duration) {
        return duration.toNanos() / 1e9;
    }
}
