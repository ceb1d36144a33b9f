package dev.proofload.report;

import dev.proofload.results.sections.Block;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Renders a page as one HTML file that needs no network. The template escapes every value. */
final class HtmlReport {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
    private static final Configuration TEMPLATES = templates();

    private HtmlReport() {}

    static String render(ReportPage page) throws IOException {
        Map<String, Object> model = HtmlModel.of(page);
        model.put("chartScript", IOUtils.resourceToString(UPLOT + "uPlot.iife.min.js", StandardCharsets.UTF_8));
        model.put("chartStyle", IOUtils.resourceToString(UPLOT + "uPlot.min.css", StandardCharsets.UTF_8));
        return process(model);
    }

    /** Without scripts and styles, for a page that has them already. */
    static String content(ReportPage page) throws IOException {
        return process(HtmlModel.of(page));
    }

    private static Configuration templates() {
        Configuration templates = new Configuration(Configuration.VERSION_2_3_30);
        templates.setClassForTemplateLoading(HtmlReport.class, "");
        templates.setDefaultEncoding("UTF-8");
        templates.setLocalizedLookup(false);
        templates.setNumberFormat("0.##");
        templates.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        return templates;
    }

    private static String process(Map<String, Object> model) throws IOException {
        StringWriter html = new StringWriter();
        try {
            TEMPLATES.getTemplate("report.ftlh", Locale.ROOT).process(model, html);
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
}
