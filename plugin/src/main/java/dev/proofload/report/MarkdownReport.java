package dev.proofload.report;

import dev.proofload.results.Block;
import dev.proofload.results.Finding;
import dev.proofload.verdict.Summary;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes {@code report.md}, which suits a pull request. Charts are left to the HTML report. */
final class MarkdownReport {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~#@$]");

    private MarkdownReport() {}

    static String render(Summary summary) {
        StringBuilder out = new StringBuilder();
        out.append("# " + escape(summary.info().plan()) + ": " + Tables.heading(summary) + "\n\n");
        out.append(escape(Tables.scope(summary)) + "\n\n");
        Chapter.headlines(summary).forEach(headline -> out.append(escape(headline) + "\n\n"));
        for (Finding finding : summary.findings()) {
            out.append("- **" + SummaryJson.effect(finding) + "** `" + finding.code() + "` " + escape(finding.message())
                    + "\n");
        }
        for (Chapter chapter : Chapter.of(summary)) {
            out.append("\n## " + escape(chapter.title()) + "\n");
            chapter.blocks().forEach(block -> out.append(render(block)));
        }
        return out.toString();
    }

    static String render(Block block) {
        if (block instanceof Block.Text text) {
            return "\n" + escape(text.text()) + "\n";
        }
        if (block instanceof Block.Listing listing) {
            // Indented, so that nothing in the text can close the block.
            return "\n**" + escape(listing.title()) + "**\n\n" + listing.text().indent(4);
        }
        return block instanceof Block.Table table ? table(table) : "";
    }

    private static String table(Block.Table table) {
        StringBuilder out = new StringBuilder("\n**" + escape(table.title()) + "**\n\n");
        out.append(row(table.columns().stream().map(MarkdownReport::escape)));
        out.append(row(IntStream.range(0, table.columns().size())
                .mapToObj(column -> Tables.isNumeric(table, column) ? "--:" : "---")));
        table.rows()
                .forEach(
                        cells -> out.append(row(cells.stream().map(Tables::cell).map(MarkdownReport::escape))));
        return out.toString();
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String escape(String text) {
        return MARKUP.matcher(StringUtils.normalizeSpace(text)).replaceAll("\\\\$0");
    }
}
