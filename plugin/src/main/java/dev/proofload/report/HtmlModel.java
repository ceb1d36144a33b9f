package dev.proofload.report;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.sections.Block;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A page as the template reads it. Ids are made from titles, so that they last from one live update to the next. */
final class HtmlModel {
    private static final int MOST_ROWS_WITHOUT_FILTER = 25;
    private static final Set<String> VERDICTS = Set.of("pass", "fail", "inconclusive");

    private final Map<String, Integer> ids = new HashMap<>(Map.of("page", 1, "figures", 1, "limits", 1, "findings", 1));
    private final ChartData charts;

    private HtmlModel(ReportPage page) {
        charts = new ChartData(page.marks());
    }

    static Map<String, Object> of(ReportPage page) {
        HtmlModel parts = new HtmlModel(page);
        Map<String, Object> model = new HashMap<>();
        model.put("tone", page.tone());
        model.put("heading", page.heading());
        model.put("title", page.title());
        model.put("lead", page.lead());
        page.overview().ifPresent(overview -> model.put("overview", overview));
        model.put(
                "findings",
                page.findings().stream()
                        .filter(finding -> page.overview()
                                .filter(overview -> overview.reason().equals(finding.message()))
                                .isEmpty())
                        .map(HtmlModel::finding)
                        .toList());
        model.put("chapters", page.chapters().stream().map(parts::chapter).toList());
        model.put("chartData", parts.charts.json());
        return model;
    }

    private static Map<String, Object> finding(Finding finding) {
        return Map.of("effect", SummaryJson.effect(finding), "code", finding.code(), "message", finding.message());
    }

    /** Charts that follow one another share a grid. */
    private Map<String, Object> chapter(ReportPage.Chapter chapter) {
        String id = id(chapter.title());
        List<Map<String, Object>> blocks = new ArrayList<>();
        List<Map<String, Object>> grid = new ArrayList<>();
        for (Block block : chapter.blocks()) {
            if (block instanceof Block.Chart chart) {
                if (grid.isEmpty()) {
                    blocks.add(Map.of("kind", "charts", "id", id(id + " charts"), "charts", grid));
                }
                grid.add(Map.of("id", id(id + " " + chart.title()), "title", chart.title(), "at", charts.add(chart)));
            } else {
                grid = new ArrayList<>();
                blocks.add(block(block, id));
            }
        }
        return Map.of("id", id, "title", chapter.title(), "blocks", blocks);
    }

    private Map<String, Object> block(Block block, String chapter) {
        if (block instanceof Block.Text text) {
            return Map.of("kind", "text", "text", text.text());
        }
        if (block instanceof Block.Listing listing) {
            return Map.of("kind", "listing", "title", listing.title(), "text", listing.text());
        }
        if (block instanceof Block.Lanes lanes) {
            return new LanesLayout(lanes).model();
        }
        if (block instanceof Block.Foldout foldout) {
            return Map.of(
                    "kind", "foldout",
                    "id", id(chapter + " " + foldout.title()),
                    "title", foldout.title(),
                    "note", foldout.note(),
                    "text", foldout.text(),
                    "parts",
                            foldout.parts().stream()
                                    .map(part -> block(part, chapter))
                                    .toList());
        }
        return table((Block.Table) block, chapter);
    }

    private Map<String, Object> table(Block.Table table, String chapter) {
        String id = id(chapter + " " + table.title());
        List<List<Object>> rows = table.rows();
        boolean hasTotal = rows.size() > 1 && rows.get(rows.size() - 1).get(0).equals(Tables.TOTAL);
        List<Map<String, Object>> shown =
                rows.stream().map(row -> row(row, table.columns())).toList();
        int body = rows.size() - (hasTotal ? 1 : 0);
        return Map.of(
                "kind",
                "table",
                "id",
                id,
                "title",
                table.title().equalsIgnoreCase(chapter) ? "" : table.title(),
                "columns",
                table.columns(),
                "numeric",
                IntStream.range(0, table.columns().size())
                        .mapToObj(at -> Tables.isNumeric(table, at))
                        .toList(),
                "tree",
                rows.get(0).get(0) instanceof Block.Expandable,
                "long",
                body > MOST_ROWS_WITHOUT_FILTER,
                "rows",
                shown.subList(0, body),
                "totals",
                shown.subList(body, rows.size()));
    }

    private Map<String, Object> row(List<Object> row, List<String> columns) {
        List<Map<String, String>> cells = IntStream.range(0, row.size())
                .mapToObj(at -> cell(row.get(at), columns.get(at)))
                .toList();
        if (!(row.get(0) instanceof Block.Expandable step)) {
            return Map.of("cells", cells);
        }
        return Map.of(
                "cells", cells,
                "id", id("step " + step.text()),
                "text", step.text(),
                "depth", step.depth(),
                "tags", step.tags(),
                "note", step.note(),
                "charts",
                        StringUtils.join(step.charts().stream().map(charts::add).toList(), ' '));
    }

    private static Map<String, String> cell(Object value, String column) {
        if (value instanceof Block.Link link) {
            return Map.of("text", link.text(), "href", HtmlReport.href(link));
        }
        String text = Tables.cell(value);
        if (column.equals("Errors") && value instanceof Number count && count.doubleValue() > 0) {
            return Map.of("text", text, "tone", "fail");
        }
        if (text.equals("could not run")) {
            return Map.of("text", text, "tone", "inconclusive");
        }
        if (value instanceof Number && text.equals(Numbers.NOT_MEASURED)) {
            return Map.of("text", text, "tone", "note");
        }
        return VERDICTS.contains(text) ? Map.of("text", text, "tone", text) : Map.of("text", text);
    }

    private String id(String title) {
        String words = StringUtils.left(title, 40).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String id = words.equals(title.toLowerCase(Locale.ROOT).replace(' ', '-'))
                ? words
                : words + Integer.toHexString(title.hashCode());
        int uses = ids.merge(id, 1, Integer::sum);
        return uses == 1 ? id : id + "_" + uses;
    }
}
