package dev.proofload.report;

import dev.proofload.results.Block;
import dev.proofload.results.Finding;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/** Renders a page as one HTML file that needs no network. The template escapes every value. */
final class HtmlReport {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

    private HtmlReport() {}

    static String render(Page page) throws IOException {
        List<Map<String, Object>> chapters = new ArrayList<>();
        for (Page.Chapter chapter : page.chapters()) {
            List<Map<String, Object>> blocks = new ArrayList<>();
            for (Block block : chapter.blocks()) {
                blocks.add(model(block));
            }
            chapters.add(Map.of("title", chapter.title(), "blocks", blocks));
        }
        Map<String, Object> model = Map.of(
                "tone", page.tone(),
                "heading", page.heading(),
                "title", page.title(),
                "lead", page.lead(),
                "findings", page.findings().stream().map(HtmlReport::model).toList(),
                "chapters", chapters,
                "chartScript", IOUtils.resourceToString(UPLOT + "uPlot.iife.min.js", StandardCharsets.UTF_8),
                "chartStyle", IOUtils.resourceToString(UPLOT + "uPlot.min.css", StandardCharsets.UTF_8));
        Configuration templates = new Configuration(Configuration.VERSION_2_3_30);
        templates.setClassForTemplateLoading(HtmlReport.class, "");
        templates.setDefaultEncoding("UTF-8");
        templates.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        StringWriter html = new StringWriter();
        try {
            templates.getTemplate("report.ftlh", Locale.ROOT).process(model, html);
        } catch (TemplateException e) {
            throw new IllegalStateException("the report's template is broken", e);
        }
        return html.toString();
    }

    /** A relative path as a link's target. */
    static String href(Block.Link link) {
        try {
            return new URI(null, null, "./" + link.path().replace('\\', '/'), null).toASCIIString();
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(link.path(), e);
        }
    }

    private static Map<String, Object> model(Finding finding) {
        return Map.of("effect", SummaryJson.effect(finding), "code", finding.code(), "message", finding.message());
    }

    private static Map<String, Object> model(Block block) throws IOException {
        if (block instanceof Block.Text text) {
            return Map.of("kind", "text", "text", text.text());
        }
        if (block instanceof Block.Listing listing) {
            return Map.of("kind", "listing", "title", listing.title(), "text", listing.text());
        }
        if (block instanceof Block.Chart chart) {
            return Map.of(
                    "kind", "chart", "title", chart.title(), "data", SummaryJson.MAPPER.writeValueAsString(chart));
        }
        Block.Table table = (Block.Table) block;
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
                                .map(row -> row.stream().map(HtmlReport::cell).toList())
                                .toList());
    }

    private static Map<String, String> cell(Object value) {
        return value instanceof Block.Link link
                ? Map.of("text", link.text(), "href", href(link))
                : Map.of("text", Tables.cell(value));
    }
}
