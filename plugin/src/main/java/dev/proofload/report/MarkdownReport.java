package dev.proofload.report;

import dev.proofload.results.Finding;
import dev.proofload.results.sections.Block;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes {@code report.md}, which suits a pull request. Charts, requests and replies are left to the HTML report. */
final class MarkdownReport {
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|&~#@$]");

    private MarkdownReport() {}

    static String render(ReportPage page) {
        StringBuilder out = new StringBuilder("# " + escape(page.title()) + ": " + page.heading() + "\n\n");
        page.overview()
                .filter(overview -> overview.code().isEmpty())
                .ifPresent(overview -> out.append(escape(overview.reason()) + "\n\n"));
        page.lead().forEach(sentence -> out.append(escape(sentence) + "\n\n"));
        for (Finding finding : page.findings()) {
            out.append("- **" + SummaryJson.effect(finding) + "** `" + finding.code() + "` " + escape(finding.message())
                    + "\n");
        }
        page.overview().ifPresent(overview -> out.append(render(overview)));
        for (ReportPage.Chapter chapter : page.chapters()) {
            String body = chapter.blocks().stream().map(MarkdownReport::render).collect(Collectors.joining());
            out.append(body.isEmpty() ? "" : "\n## " + escape(chapter.title()) + "\n" + body);
        }
        return out.toString();
    }

    private static String render(Overview overview) {
        List<List<Object>> facts = Stream.concat(overview.facts().stream(), overview.figures().stream())
                .map(fact -> List.<Object>of(fact.name(), fact.value(), fact.note()))
                .toList();
        List<List<Object>> limits = overview.limits().stream()
                .map(limit -> List.<Object>of(limit.text(), limit.measured(), limit.tone()))
                .toList();
        return (facts.isEmpty() ? "" : table(new Block.Table("The run", List.of("Name", "Value", "Note"), facts)))
                + (limits.isEmpty()
                        ? ""
                        : table(new Block.Table("Limits", List.of("Limit", "Measured", "Result"), limits)));
    }

    private static String render(Block block) {
        if (block instanceof Block.Foldout foldout) {
            return render(new Block.Listing(foldout.title() + ": " + foldout.note() + ", first", foldout.text()));
        }
        if (block instanceof Block.Text text) {
            return "\n" + escape(text.text()) + "\n";
        }
        if (block instanceof Block.Listing listing) {
            // Indented, so that nothing in the text can close the block.
            return "\n**" + escape(listing.title()) + "**\n\n" + listing.text().indent(4);
        }
        if (block instanceof Block.Lanes lanes) {
            return render(new Block.Listing(lanes.title(), new LanesLayout(lanes).text()));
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
