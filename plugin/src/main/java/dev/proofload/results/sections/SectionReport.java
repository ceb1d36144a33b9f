package dev.proofload.results.sections;

import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import java.util.List;
import java.util.Map;

/**
 * What a section has to say about a run.
 *
 * @param name its key in {@code summary.json}
 * @param headline a sentence for the console and the top of the report, or empty
 * @param figures what stands under its key: numbers, text, lists, maps and records, where NaN becomes null
 * @param mainTables what the console shows too; in a report they come before the other blocks
 * @param marks what every chart over time shows, whichever section drew it
 */
public record SectionReport(
        String name,
        String title,
        String headline,
        Map<String, Object> figures,
        Map<Metric, Double> metrics,
        List<Finding> findings,
        List<Block.Table> mainTables,
        List<Block> blocks,
        List<TimeMark> marks) {
    /** The only key of {@code figures} for a section that is a list in the summary. */
    public static final String ITEMS = "";

    public SectionReport(
            String name,
            String title,
            String headline,
            Map<String, Object> figures,
            Map<Metric, Double> metrics,
            List<Finding> findings,
            List<Block.Table> mainTables,
            List<Block> blocks) {
        this(name, title, headline, figures, metrics, findings, mainTables, blocks, List.of());
    }
}
