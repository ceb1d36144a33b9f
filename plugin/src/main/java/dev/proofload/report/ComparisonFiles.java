package dev.proofload.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.results.measures.Stats;
import dev.proofload.results.sections.Block;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.verdict.Comparison;
import dev.proofload.verdict.GatedFigure;
import dev.proofload.verdict.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/** A comparison as {@code report.html}, {@code report.md}, {@code comparison.json} and console text. */
public final class ComparisonFiles {
    private ComparisonFiles() {}

    /** {@code runs} is shown first: where the runs' own reports are, say. */
    public static void write(Comparison comparison, List<Block> runs, Optional<Trend> trend, RunFolder folder)
            throws IOException {
        Reports.write(new ComparisonPage(comparison, trend).page(runs), folder);
        Files.writeString(folder.path().resolve("comparison.json"), json(comparison));
    }

    public static String console(Comparison comparison, Optional<Trend> trend) {
        ComparisonPage parts = new ComparisonPage(comparison, trend);
        ReportPage page = parts.page(List.of());
        Block.Table notWithin = parts.gate(one -> one.outcome().compareTo(GatedFigure.Outcome.TOO_NOISY) <= 0);
        return ConsoleReport.closing(
                ConsoleReport.table(parts.sideBySide()) + ConsoleReport.table(parts.byLabel())
                        + trend.map(many -> ConsoleReport.table(many.table())).orElse("")
                        + ConsoleReport.table(notWithin) + "\n" + page.heading() + "  " + String.join(" ", page.lead()),
                page.findings());
    }

    private static String json(Comparison comparison) throws IOException {
        ObjectNode root = SummaryJson.MAPPER
                .createObjectNode()
                .put("format", RunFolder.FORMAT)
                .put("verdict", comparison.verdict().toString());
        comparison.tolerance().ifPresent(percent -> root.put("tolerance", percent));
        SummaryJson.putFindings(root, comparison.findings());
        ArrayNode sides = root.putArray("runs");
        for (int at = 0; at < comparison.sides().size(); at++) {
            Side side = comparison.sides().get(at);
            ObjectNode run = sides.addObject()
                    .put("name", side.name())
                    .put("verdict", side.summary().verdict().toString())
                    .putPOJO("total", Stats.of(side.summary().total(), side.seconds()));
            ObjectNode changes = run.putObject("changes");
            comparison
                    .changes()
                    .get(at)
                    .forEach((label, change) -> changes.putObject(label)
                            .putPOJO("percent", change.percent())
                            .putPOJO("low", change.low())
                            .putPOJO("high", change.high())
                            .put("reading", change.reading()));
            ArrayNode figures = run.putArray("figures");
            comparison
                    .figures()
                    .get(at)
                    .forEach(one -> figures.addObject()
                            .put("label", one.label())
                            .put("figure", one.figure().toString())
                            .putPOJO("before", one.before())
                            .putPOJO("after", one.after())
                            .put("outcome", one.outcome().toString())
                            .put("evidence", one.evidence()));
        }
        root.putPOJO("differingParameters", comparison.differing());
        return SummaryJson.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(root) + "\n";
    }
}
