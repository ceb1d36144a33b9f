package dev.proofload.bench;

import dev.proofload.results.Numbers;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A benchmark's figures as the Markdown table that the console and the manual both show. */
final class FigureTable {
    private static final String HEAD = """
            | Figure | Measured | 95% interval | Goal, at most | Result | From |
            |---|---|---|---|---|---|
            """;

    private FigureTable() {}

    static String of(List<Figure> figures) {
        return figures.stream().map(FigureTable::row).collect(Collectors.joining("", HEAD, ""));
    }

    /** The page with this table in place of the one under the benchmark's marker. */
    static String putInto(String page, String benchmark, String table) {
        String marker = "<!-- scripts/bench " + benchmark + " -->";
        Matcher old = Pattern.compile(Pattern.quote(marker) + "\\s*(\\|.*\\R)+").matcher(page);
        if (!old.find()) {
            throw new IllegalArgumentException("The page has no table under " + marker);
        }
        return old.replaceFirst(Matcher.quoteReplacement(marker + "\n\n" + table));
    }

    private static String row(Figure figure) {
        boolean measured = figure.result() != Result.FAILED;
        List<String> cells = List.of(
                figure.what(),
                measured ? Numbers.format(figure.estimate().value()) + figure.unit() : Numbers.NOT_MEASURED,
                measured ? interval(figure.estimate()) : "",
                measured ? Numbers.format(figure.goal()) + figure.unit() : "",
                figure.result().text,
                StringUtils.abbreviate(StringUtils.normalizeSpace(figure.basis()), 200)
                        .replace("|", "\\|"));
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String interval(Estimate estimate) {
        if (Double.isInfinite(estimate.high())) {
            return "unbounded";
        }
        return estimate.low() == estimate.high()
                ? "exact"
                : Numbers.format(estimate.low()) + " to " + Numbers.format(estimate.high());
    }
}
