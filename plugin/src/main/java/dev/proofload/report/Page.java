package dev.proofload.report;

import dev.proofload.results.Block;
import dev.proofload.results.Finding;
import java.util.List;

/**
 * A document that the HTML and Markdown renderers can show: a run's report, a comparison or an index.
 *
 * @param tone the verdict that colours it, or "note"
 * @param lead plain sentences under the title
 */
record Page(
        String tone, String heading, String title, List<String> lead, List<Finding> findings, List<Chapter> chapters) {

    Page {
        chapters =
                chapters.stream().filter(chapter -> !chapter.blocks().isEmpty()).toList();
    }

    /** A heading with what stands under it. Empty tables are left out. */
    record Chapter(String title, List<Block> blocks) {
        Chapter {
            blocks = blocks.stream()
                    .filter(block ->
                            !(block instanceof Block.Table table && table.rows().isEmpty()))
                    .toList();
        }

        boolean hasCharts() {
            return blocks.stream().anyMatch(Block.Chart.class::isInstance);
        }
    }
}
