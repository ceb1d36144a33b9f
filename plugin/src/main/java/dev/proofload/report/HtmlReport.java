package dev.proofload.report;

import dev.proofload.results.Block;
import dev.proofload.results.Finding;
import dev.proofload.verdict.Summary;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes {@code report.html}, one file that needs no network. The template escapes every value. */
final class HtmlReport {
    private HtmlReport() {}

    static String render(Summary summary) throws IOException {
        Map<String, Object> page = Map.of(
                "plan", summary.info().plan(),
                "verdict", summary.verdict().toString(),
                "heading", Tables.heading(summary),
                "scope", Tables.scope(summary),
                "headlines", Chapter.headlines(summary),
                "findings", summary.findings().stream().map(HtmlReport::model).toList(),
                "chapters", Chapter.of(summary).stream().map(HtmlReport::model).toList());
        Configuration templates = new Configuration(Configuration.VERSION_2_3_30);
        templates.setClassForTemplateLoading(HtmlReport.class, "");
        templates.setDefaultEncoding("UTF-8");
        templates.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        StringWriter html = new StringWriter();
        try {
            templates.getTemplate("report.ftlh", Locale.ROOT).process(page, html);
        } catch (TemplateException e) {
            throw new IllegalStateException("the report's template is broken", e);
        }
        return html.toString();
    }

    private static Map<String, Object> model(Finding finding) {
        return Map.of("effect", SummaryJson.effect(finding), "code", finding.code(), "message", finding.message());
    }

    private static Map<String, Object> model(Chapter chapter) {
        return Map.of(
                "title", chapter.title(),
                "blocks", chapter.blocks().stream().map(HtmlReport::model).toList());
    }

    private static Map<String, Object> model(Block block) {
        if (block instanceof Block.Text text) {
            return Map.of("kind", "text", "text", text.text());
        }
        if (block instanceof Block.Listing listing) {
            return Map.of("kind", "listing", "title", listing.title(), "text", listing.text());
        }
        if (block instanceof Block.Table table) {
            return Map.of(
                    "kind", "table",
                    "title", table.title(),
                    "columns", table.columns(),
                    "numeric",
                            IntStream.range(0, table.columns().size())
                                    .mapToObj(at -> Tables.isNumeric(table, at))
                                    .toList(),
                    "rows",
                            table.rows().stream()
                                    .map(row -> row.stream().map(Tables::cell).toList())
                                    .toList());
        }
        return Map.of("kind", "chart");
    }
}
