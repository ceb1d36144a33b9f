package dev.proofload.report;

import dev.proofload.results.Block;
import dev.proofload.results.SectionReport;
import dev.proofload.verdict.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A heading of a report with what stands under it. */
record Chapter(String title, List<Block> blocks) {

    /** A report's body, after the verdict and its reasons. Empty tables and chapters are left out. */
    static List<Chapter> of(Summary summary) {
        List<Chapter> chapters = new ArrayList<>();
        chapters.add(new Chapter("Results", List.of(Tables.limits(summary), Tables.labels(summary))));
        chapters.add(new Chapter("Errors", List.copyOf(Tables.errorExamples(summary))));
        summary.sections()
                .forEach(section -> chapters.add(new Chapter(
                        section.title(),
                        Stream.concat(section.mainTables().stream(), section.blocks().stream())
                                .toList())));
        chapters.add(new Chapter("Method", Tables.method(summary)));
        return chapters.stream()
                .map(chapter -> new Chapter(
                        chapter.title(),
                        chapter.blocks().stream()
                                .filter(block -> !(block instanceof Block.Table table
                                        && table.rows().isEmpty()))
                                .toList()))
                .filter(chapter -> !chapter.blocks().isEmpty())
                .toList();
    }

    static List<String> headlines(Summary summary) {
        return summary.sections().stream()
                .map(SectionReport::headline)
                .filter(headline -> !headline.isEmpty())
                .toList();
    }
}
