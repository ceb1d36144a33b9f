package dev.proofload.monitor.log;

import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.verdict.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The exceptions that the target logged during the run. As with errors, none is allowed unless a limit says so. */
public final class ServerLogSection implements Section {
    private static final Metric EXCEPTIONS = new Metric("serverLog.exceptions", Metric.Unit.COUNT);
    private static final int MOST_IN_TABLE = 10;

    /** Exceptions of one type from one place, with the start of the first one's trace. */
    public record ExceptionGroup(long count, String example) {
        String firstLine() {
            return StringUtils.substringBefore(example, "\n").strip();
        }
    }

    @Override
    public Set<String> claims() {
        return Set.of("serverLog");
    }

    @Override
    public Set<Metric> metrics() {
        return Set.of(EXCEPTIONS);
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        if (!whole.counters().containsKey(LogTally.EXCEPTIONS)) {
            return Optional.empty();
        }
        long exceptions = whole.counter(LogTally.EXCEPTIONS);
        long lines = whole.counter(LogTally.LINES);
        List<ExceptionGroup> groups = whole.names(LogTally.GROUP).stream()
                .map(name -> new ExceptionGroup(
                        whole.counter(name),
                        whole.examples(name).stream().map(Example::text).collect(Collectors.joining())))
                .sorted(Comparator.comparing(ExceptionGroup::count).reversed())
                .toList();
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("lines", lines);
        figures.put("exceptions", exceptions);
        figures.put("groups", groups);
        List<Finding> findings = new ArrayList<>();
        if (!groups.isEmpty()
                && Limits.parse(info.limits()).stream()
                        .noneMatch(limit -> limit.metric().equals(EXCEPTIONS))) {
            findings.add(Finding.fail(
                    "server-exceptions",
                    "The server logged " + Numbers.counted(exceptions, "exception") + ". The most frequent was \""
                            + groups.get(0).firstLine() + "\". A limit such as " + EXCEPTIONS.name()
                            + " <= 5 allows some."));
        } else if (lines == 0 && exceptions == 0) {
            findings.add(Finding.note(
                    "server-log-silent",
                    "The server's log did not grow during the run. Check that serverLog names the log in use."));
        }
        return Optional.of(new SectionReport(
                "serverLog",
                "Server log",
                "The server logged " + Numbers.counted(exceptions, "exception")
                        + (lines == 0 ? "" : " in " + Numbers.counted(lines, "new line")) + ".",
                figures,
                Map.of(EXCEPTIONS, (double) exceptions),
                findings,
                groups.isEmpty() ? List.of() : List.of(table(groups, exceptions)),
                groups.stream()
                        .<Block>map(group -> new Block.Listing(Numbers.counted(group.count(), "time"), group.example()))
                        .toList()));
    }

    private static Block.Table table(List<ExceptionGroup> groups, long exceptions) {
        List<List<Object>> rows = new ArrayList<>();
        long others = exceptions;
        for (ExceptionGroup group : groups.subList(0, Math.min(groups.size(), MOST_IN_TABLE))) {
            rows.add(List.of(StringUtils.abbreviateMiddle(group.firstLine(), "...", 120), group.count()));
            others -= group.count();
        }
        if (others > 0) {
            rows.add(List.of("(others)", others));
        }
        return new Block.Table("Exceptions in the server's log", List.of("Exception", "Count"), rows);
    }
}
