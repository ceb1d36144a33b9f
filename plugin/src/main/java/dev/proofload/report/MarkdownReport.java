package dev.proofload.report;

import dev.proofload.results.Block;
import dev.proofload.results.Finding;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes {@code report.md}, which suits a pull request. Charts are left to the HTML report. */
final class MarkdownReport {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~#@$]");

    private MarkdownReport() {}

    static String render(Page page) {
        StringBuilder out = new StringBuilder("# " + escape(page.title()) + ": " + page.heading() + "\n\n");
        page.lead().forEach(sentence -> out.append(escape(sentence) + "\n\n"));
        for (Finding finding : page.findings()) {
            out.append("- **" + SummaryJson.effect(finding) + "** `" + finding.code() + "` " + escape(finding.message())
                    + "\n");
        }
        for (Page.Chapter chapter : page.chapters()) {
            String body = chapter.blocks().stream().map(MarkdownReport::render).collect(Collectors.joining());
            out.append(body.isEmpty() ? "" : "\n## " + escape(chapter.title()) + "\n" + body);
        }
        return out.toString();
    }

    private static String render(Block block) {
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
        table.rows().forEach(cells -> out.append(row(cells.stream().map(MarkdownReport::cell))));
        return out.toString();
    }

    private static String cell(Object value) {
        String text = escape(Tables.cell(value));
        return value instanceof Block.Link link ? "[" + text + "](<" + HtmlReport.href(link) + ">)" : text;
    }

    private static String row(Stream<String> cells) {
        return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String escape(String text) {
        return MARKUP.matcher(StringUtils.normalizeSpace(text)).replaceAll("\\\\$0");
    }
}
