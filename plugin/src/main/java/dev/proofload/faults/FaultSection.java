package dev.proofload.faults;

import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.FaultOutcome;
import dev.proofload.results.intervals.FaultWindow;
import dev.proofload.results.intervals.FaultWindows;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.results.sections.TimeMark;
import dev.proofload.verdict.JudgedRun;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** For each fault: what the users saw, the time to recover, and the anomalies of what was written in it. */
public final class FaultSection implements Section {
    private static final int MOST_ON_CONSOLE = 20;
    private static final int MOST_MARKED = 100;

    /** One fault in the summary. Times are milliseconds, and count from the start of the measured load. */
    record Row(
            String name,
            int number,
            long start,
            double end,
            long errors,
            double recovery,
            Map<String, Long> errorKinds,
            long backgroundErrors,
            long samples,
            double p95,
            double p95Before,
            double max,
            Map<String, Long> anomalies,
            Map<String, Long> anomaliesBefore) {

        static Row of(FaultOutcome fault, Measures whole) {
            FaultWindow window = fault.window();
            Map<String, Long> kinds = new TreeMap<>();
            fault.excused().forEach((cause, count) -> {
                if (cause.role() == Role.SAMPLER) {
                    kinds.merge(cause.kind().toString(), count, Long::sum);
                }
            });
            return new Row(
                    window.name(),
                    window.number(),
                    window.start() - fault.loadStartMillis(),
                    window.end() == FaultWindow.NEVER ? Double.NaN : (double) (window.end() - fault.loadStartMillis()),
                    excused(fault, Role.SAMPLER),
                    fault.recovery(),
                    kinds,
                    excused(fault, Role.BACKGROUND),
                    fault.during().all().count(),
                    fault.during().ok().p95(),
                    fault.p95Before(),
                    fault.during().all().max(),
                    window.anomalies(whole),
                    window.anomaliesBefore(whole));
        }

        List<Object> cells() {
            return List.of(
                    title(name, number),
                    start / 1000.0,
                    end / 1000,
                    samples,
                    errors + backgroundErrors,
                    p95,
                    recovery / 1000,
                    Stream.of(
                                    inWords(anomalies),
                                    anomaliesBefore.isEmpty() ? "" : "before it: " + inWords(anomaliesBefore))
                            .filter(StringUtils::isNotEmpty)
                            .collect(Collectors.joining("; ")));
        }

        String story() {
            return '"' + title(name, number) + "\" began " + Numbers.format(start / 1000.0)
                    + " s into the measured load. Until the recovery, "
                    + Numbers.counted(samples, "sample") + " ended, of which " + Numbers.format((double) errors)
                    + " found the target unavailable" + (errors == 0 ? "" : " (" + listed(errorKinds) + ")")
                    + (backgroundErrors == 0
                            ? ""
                            : ", as did " + Numbers.counted(backgroundErrors, "background request"))
                    + ". The successes' p95 was " + Numbers.format(p95, Metric.Unit.MILLIS) + ", against "
                    + Numbers.format(p95Before, Metric.Unit.MILLIS) + " before, and the slowest sample took "
                    + Numbers.format(max, Metric.Unit.MILLIS) + ".";
        }
    }

    @Override
    public Set<String> claims() {
        return Set.of("faults");
    }

    @Override
    public Set<Metric> metrics() {
        return Set.of(FaultWindows.RECOVERY);
    }

    @Override
    public boolean isOfALevel(Metric metric) {
        return false;
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        if (aggregate.faults().isEmpty()) {
            return Optional.empty();
        }
        List<Limit> limits = Limits.parse(info.limits());
        List<FaultOutcome> faults = JudgedRun.faultsOf(aggregate, limits).faults();
        Tally whole = aggregate.whole().tally();
        List<Row> rows =
                faults.stream().map(fault -> Row.of(fault, whole.measures())).toList();
        double longest = rows.stream().mapToDouble(Row::recovery).max().orElseThrow();
        Block.Table table = new Block.Table(
                "Faults",
                List.of(
                        "Fault",
                        "Start (s)",
                        "End (s)",
                        "Samples",
                        "Errors excused",
                        "p95 (ms)",
                        "Recovery (s)",
                        "Anomalies"),
                rows.stream().map(Row::cells).toList());
        boolean onConsole = rows.size() <= MOST_ON_CONSOLE;
        List<Block> blocks = new ArrayList<>(onConsole ? List.of() : List.of(table));
        rows.stream().limit(MOST_ON_CONSOLE).forEach(row -> blocks.add(new Block.Text(row.story())));
        return Optional.of(new SectionReport(
                "faults",
                "Faults",
                headline(rows, longest),
                Map.of(SectionReport.ITEMS, rows),
                Map.of(FaultWindows.RECOVERY, longest),
                FaultFindings.of(faults, whole, info.smoke(), JudgedRun.limitsRecovery(limits)),
                onConsole ? List.of(table) : List.of(),
                blocks,
                faults.stream()
                        .limit(MOST_MARKED)
                        .flatMap(fault ->
                                marks(fault, aggregate.measured().active().to()))
                        .toList()));
    }

    static String title(String name, int number) {
        return number == 1 ? name : name + " (" + number + ")";
    }

    private static String headline(List<Row> rows, double longest) {
        Map<String, Long> kinds = new TreeMap<>();
        rows.forEach(row -> row.errorKinds().forEach((kind, count) -> kinds.merge(kind, count, Long::sum)));
        long background = rows.stream().mapToLong(Row::backgroundErrors).sum();
        return Numbers.counted(rows.size(), "fault") + " excused "
                + Numbers.counted(rows.stream().mapToLong(Row::errors).sum(), "error")
                + (kinds.isEmpty() ? "" : " (" + listed(kinds) + ")")
                + (background == 0 ? "" : " and " + Numbers.counted(background, "background error"))
                + (Double.isNaN(longest)
                        ? ". No recovery has been seen" + (rows.size() == 1 ? "." : " from one or more of them.")
                        : ". The system recovered " + (rows.size() == 1 ? "" : "at most ")
                                + Numbers.format(longest / 1000) + " s after the heal.");
    }

    private static Stream<TimeMark> marks(FaultOutcome fault, long loadEnd) {
        FaultWindow window = fault.window();
        long end = window.end() == FaultWindow.NEVER ? loadEnd : window.end();
        long recovered = Double.isNaN(fault.recovery()) ? loadEnd : end + (long) fault.recovery();
        TimeMark band = new TimeMark(TimeMark.Kind.FAULT, window.name(), new Span(window.start(), end));
        return recovered > end
                ? Stream.of(band, new TimeMark(TimeMark.Kind.RECOVERY, "recovery", new Span(end, recovered)))
                : Stream.of(band);
    }

    private static long excused(FaultOutcome fault, Role role) {
        return fault.excused().entrySet().stream()
                .filter(some -> some.getKey().role() == role)
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** The kinds are named as in a summary, such as {@code staleReads}. */
    private static String inWords(Map<String, Long> anomalies) {
        return listed(anomalies).replaceAll("(?=\\p{Upper})", " ").toLowerCase(Locale.ROOT);
    }

    private static String listed(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .map(count -> count.getKey() + " " + Numbers.format((double) count.getValue()))
                .collect(Collectors.joining(", "));
    }
}
