package dev.proofload.report;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.results.measures.FailedExchange;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Listing;
import dev.proofload.verdict.Summary;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What went wrong: each label's first error of each kind, with its request and reply. */
final class ErrorBlocks {
    private static final int MOST_EXAMPLES = 10;

    private ErrorBlocks() {}

    /** Past the first few examples, only a new kind is shown, and the rest are counted. */
    static List<Block> of(Summary summary) {
        Set<ErrorKind> kinds = EnumSet.noneOf(ErrorKind.class);
        List<Block> blocks = new ArrayList<>();
        List<ErrorGroup> leftOut = new ArrayList<>();
        for (ErrorGroup group : ErrorGroup.of(summary)) {
            if (kinds.add(group.kind()) || blocks.size() < MOST_EXAMPLES) {
                blocks.add(example(group));
            } else {
                leftOut.add(group);
            }
        }
        if (!leftOut.isEmpty()) {
            blocks.add(new Block.Text(ErrorGroup.leftOut(leftOut)));
        }
        if (summary.total().failures().size() > 1) {
            blocks.add(0, Tables.errorKinds(summary));
        }
        if (!summary.total().isSummarised()) {
            blocks.add(Tables.labels(summary, "Times of failures (ms)", Outcomes::failed, false));
        }
        return blocks;
    }

    private static Block example(ErrorGroup group) {
        String message = group.failures().first().text();
        // A failure's message may quote the screen, which stands below it anyway.
        String screenTitle = group.exchange()
                .filter(exchange -> exchange.screen() && !exchange.reply().isEmpty())
                .map(exchange -> "\n" + StringUtils.substringBefore(exchange.reply(), "\n"))
                .orElse("");
        return new Block.Foldout(
                ReportPage.shortened(group.label()),
                Numbers.counted(group.count(), "error") + " of kind " + group.kind(),
                screenTitle.isEmpty() ? message : StringUtils.substringBefore(message, screenTitle),
                group.exchange().stream()
                        .flatMap(exchange -> sides(exchange, message))
                        .toList());
    }

    /** A sample that got no reply may have its message in the place of one. */
    private static Stream<Listing> sides(FailedExchange exchange, String message) {
        return Stream.of(
                        new Listing(exchange.screen() ? "Step" : "Request", exchange.request()),
                        new Listing(exchange.screen() ? "Screen" : "Reply", exchange.reply()))
                .filter(side -> !side.text().isEmpty() && !side.text().equals(message));
    }
}
