package dev.proofload.report;

import dev.proofload.report.ReportPage.Chapter;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run's report: the verdict and its reasons, the figures, what went wrong, and the method. */
final class RunPage {
    static final String RUNNING = "running";

    private RunPage() {}

    static ReportPage of(Summary summary) {
        return of(summary, true);
    }

    /** A run that has not ended has no verdict, and no findings yet. */
    static ReportPage of(Summary summary, boolean ended) {
        RunCharts charts = new RunCharts(summary.aggregate());
        LimitLines limits = LimitLines.of(summary, "");
        List<Chapter> failing = new ArrayList<>();
        List<Chapter> others = new ArrayList<>();
        for (SectionReport section : summary.sections()) {
            List<Block> blocks = Stream.concat(section.mainTables().stream(), section.blocks().stream())
                    .map(limits::drawnOn)
                    .toList();
            boolean explainsVerdict = ended && Verdict.of(section.findings()) == Verdict.FAIL;
            (explainsVerdict ? failing : others).add(new Chapter(section.title(), blocks));
        }
        List<Chapter> chapters = new ArrayList<>();
        chapters.add(new Chapter("Over time", charts.overTime(summary)));
        chapters.addAll(failing);
        List<Block> steps = new ArrayList<>(List.of(new StepTable(summary, charts).table()));
        steps.addAll(SampleCharts.spread(summary.total(), limits));
        chapters.add(new Chapter("Steps", steps));
        chapters.add(new Chapter("Errors", ErrorBlocks.of(summary)));
        others.stream().filter(Chapter::hasCharts).forEach(chapters::add);
        others.stream().filter(chapter -> !chapter.hasCharts()).forEach(chapters::add);
        chapters.add(new Chapter("Method", Tables.method(summary)));
        return new ReportPage(
                ended ? summary.verdict().toString() : RUNNING,
                ended ? Tables.heading(summary) : "RUNNING",
                summary.info().plan(),
                Tables.headlines(summary),
                ended ? summary.findings() : List.of(),
                chapters,
                Optional.of(RunOverview.of(summary, ended)),
                charts.marks(summary));
    }
}
