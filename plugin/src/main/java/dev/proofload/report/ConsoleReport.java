package dev.proofload.report;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.Printable;
import dev.proofload.results.sections.Block;
import dev.proofload.verdict.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The closing words of a run on the console: the table, what failed and why, and last the verdict. */
public final class ConsoleReport {
    private static final int WIDEST_CELL = 48;
    private static final int EXAMPLES = 3;
    private static final int EXAMPLE_LINES = 25;

    private ConsoleReport() {}

    public static String render(Summary summary) {
        StringBuilder out = new StringBuilder();
        if (!summary.isRefused() && !summary.labels().isEmpty()) {
            out.append(table(Tables.labels(summary)));
            summary.sections().forEach(section -> section.mainTables().forEach(main -> out.append(table(main))));
            out.append(table(Tables.limits(summary)));
            out.append(errors(ErrorGroup.of(summary)));
        }
        out.append("\n");
        Tables.headlines(summary).forEach(headline -> out.append(headline + "\n"));
        out.append(Tables.heading(summary) + "  " + summary.info().plan()
                + (summary.isRefused() ? "" : ": " + Tables.scope(summary)));
        return closing(out.toString(), summary.findings());
    }

    static String closing(String text, List<Finding> findings) {
        StringBuilder out = new StringBuilder(text).append("\n");
        for (Finding finding : findings) {
            out.append("  " + line(finding) + "\n");
        }
        return Printable.of(out.toString());
    }

    static String line(Finding finding) {
        return SummaryJson.effect(finding) + " [" + finding.code() + "] "
                + finding.message().replace("\n", "\n      ");
    }

    private static String errors(List<ErrorGroup> groups) {
        StringBuilder out = new StringBuilder();
        for (ErrorGroup group : groups.subList(0, Math.min(EXAMPLES, groups.size()))) {
            Block.Listing example = group.example();
            List<String> lines = example.text().lines().toList();
            out.append("\n" + example.title() + ":\n");
            lines.stream().limit(EXAMPLE_LINES).forEach(line -> out.append("    " + line + "\n"));
            if (lines.size() > EXAMPLE_LINES) {
                out.append("    ... and " + Numbers.counted(lines.size() - EXAMPLE_LINES, "more line")
                        + ", which the report has.\n");
            }
        }
        if (groups.size() > EXAMPLES) {
            out.append("\n" + ErrorGroup.leftOut(groups.subList(EXAMPLES, groups.size())) + "\n");
        }
        return out.toString();
    }

    private static String cell(Object value) {
        return value instanceof Block.Expandable step
                ? "  ".repeat(step.depth()) + cell(step.text())
                : StringUtils.abbreviateMiddle(StringUtils.normalizeSpace(Tables.cell(value)), "...", WIDEST_CELL);
    }

    /** Nothing for a table without rows. */
    public static String table(Block.Table table) {
        if (table.rows().isEmpty()) {
            return "";
        }
        List<List<String>> lines = new ArrayList<>();
        lines.add(table.columns());
        table.rows()
                .forEach(row -> lines.add(row.stream().map(ConsoleReport::cell).toList()));
        List<StringBuilder> out =
                lines.stream().map(line -> new StringBuilder()).toList();
        for (int column = 0; column < table.columns().size(); column++) {
            int at = column;
            int width =
                    lines.stream().mapToInt(line -> line.get(at).length()).max().orElse(0);
            boolean numeric = Tables.isNumeric(table, column);
            for (int line = 0; line < lines.size(); line++) {
                String cell = lines.get(line).get(column);
                out.get(line)
                        .append("  ")
                        .append(numeric ? StringUtils.leftPad(cell, width) : StringUtils.rightPad(cell, width));
            }
        }
        return out.stream()
                .map(line -> line.toString().stripTrailing())
                .collect(Collectors.joining("\n", "\n" + table.title() + "\n", "\n"));
    }
}
