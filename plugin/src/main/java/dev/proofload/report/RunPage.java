package dev.proofload.report;

import dev.proofload.report.Page.Chapter;
import dev.proofload.results.Block;
import dev.proofload.results.Outcomes;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One run's report: the verdict and its reasons, the figures, what went wrong, and the method. */
final class RunPage {
    private RunPage() {}

    static Page of(Summary summary) {
        List<Chapter> sections = summary.sections().stream()
                .map(section -> new Chapter(
                        section.title(),
                        Stream.concat(section.mainTables().stream(), section.blocks().stream())
                                .toList()))
                .toList();
        List<Chapter> chapters = new ArrayList<>();
        chapters.add(new Chapter(
                "Results",
                Stream.<Block>concat(Stream.of(Tables.limits(summary)), byOutcome(summary))
                        .toList()));
        chapters.add(new Chapter("Over time", RunCharts.of(summary)));
        sections.stream().filter(Chapter::hasCharts).forEach(chapters::add);
        chapters.add(new Chapter(
                "Errors",
                Stream.<Block>concat(Stream.of(Tables.errorKinds(summary)), Tables.errorExamples(summary).stream())
                        .toList()));
        sections.stream().filter(chapter -> !chapter.hasCharts()).forEach(chapters::add);
        chapters.add(new Chapter("Method", Tables.method(summary)));
        List<String> lead = new ArrayList<>(List.of(Tables.scope(summary)));
        if (summary.verdict() == Verdict.PASS) {
            boolean failures =
                    summary.labels().stream().anyMatch(row -> row.outcomes().errors() > 0);
            lead.add(failures ? "Every limit held, but not every sample succeeded." : "Every limit held.");
        }
        lead.addAll(Tables.headlines(summary));
        return new Page(
                summary.verdict().toString(),
                Tables.heading(summary),
                summary.info().plan(),
                lead,
                summary.findings(),
                chapters);
    }

    /** Failures are often quick, and would flatter the successes that they were mixed with. */
    private static Stream<Block> byOutcome(Summary summary) {
        if (summary.total().isSummarised()) {
            return Stream.of(Tables.labels(summary));
        }
        return Stream.of(
                Tables.labels(summary, "Successes (ms)", Outcomes::ok, true),
                Tables.labels(summary, "Failures (ms)", Outcomes::failed, false));
    }
}
