package dev.proofload.report;

import dev.proofload.results.Finding;
import dev.proofload.results.sections.Block;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A document that the HTML and Markdown renderers can show: a run's report, a comparison or an index.
 *
 * @param tone the verdict that colours it, or "note"
 * @param lead plain sentences under the title
 * @param marks what every chart over time shows
 */
record ReportPage(
        String tone,
        String heading,
        String title,
        List<String> lead,
        List<Finding> findings,
        List<Chapter> chapters,
        Optional<Overview> overview,
        List<Band> marks) {
    private static final int LONGEST_NAME = 200;

    ReportPage {
        chapters =
                chapters.stream().filter(chapter -> !chapter.blocks().isEmpty()).toList();
    }

    ReportPage(
            String tone,
            String heading,
            String title,
            List<String> lead,
            List<Finding> findings,
            List<Chapter> chapters) {
        this(tone, heading, title, lead, findings, chapters, Optional.empty(), List.of());
    }

    /** A label has any length, and a page has a size to keep. */
    static String shortened(String name) {
        return StringUtils.abbreviateMiddle(name, "…", LONGEST_NAME);
    }

    /** A mark's place in seconds, as the charts count them. */
    record Band(String kind, String name, double from, double to) {}

    /** A heading with what stands under it. Empty tables and columns are left out. */
    record Chapter(String title, List<Block> blocks) {
        Chapter {
            blocks = blocks.stream()
                    .filter(block ->
                            !(block instanceof Block.Table table && table.rows().isEmpty()))
                    .map(block -> block instanceof Block.Table table ? withoutBlankColumns(table) : block)
                    .toList();
        }

        private static Block withoutBlankColumns(Block.Table table) {
            List<Integer> filled = IntStream.range(0, table.columns().size())
                    .filter(column -> table.rows().stream().anyMatch(row -> !"".equals(row.get(column))))
                    .boxed()
                    .toList();
            return new Block.Table(
                    table.title(),
                    filled.stream().map(table.columns()::get).toList(),
                    table.rows().stream()
                            .map(row -> filled.stream().map(row::get).toList())
                            .toList());
        }

        boolean hasCharts() {
            return blocks.stream().anyMatch(Block.Chart.class::isInstance);
        }
    }
}
