package dev.proofload.report;

import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Block.Table;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.verdict.LabelRow;
import dev.proofload.verdict.StepTree;
import dev.proofload.verdict.Summary;
import dev.proofload.verdict.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The parts of a summary that the console and both reports show, as neutral blocks. */
final class Tables {
    /** The first cell of a table's last row, when that sums up the others. */
    static final String TOTAL = "Total";

    private Tables() {}

    /** One line on what ran. */
    static String scope(Summary summary) {
        Outcomes total = summary.total();
        RunInfo info = summary.info();
        // Beside a failure, such as lost writes, "0 errors" would read as its denial.
        boolean countErrors = total.errors() > 0 || summary.verdict() != Verdict.FAIL;
        String samples = total.count() == 0
                ? "No samples."
                : Numbers.counted(total.count(), "sample")
                        + (Double.isNaN(summary.seconds()) ? "" : " in " + Numbers.format(summary.seconds()) + " s")
                        + (countErrors ? ", " + errors(summary) : "") + ".";
        return samples
                + (info.smoke() ? " A smoke run: it checks the plan, not the speed." : "")
                + (info.demo().isEmpty() ? "" : " The target was the demo \"" + info.demo() + "\", not your system.");
    }

    private static String errors(Summary summary) {
        long errors = summary.total().errors();
        long excused = errors == 0 ? 0 : summary.excusedErrors();
        String all = Numbers.counted(errors, "error");
        if (excused == 0) {
            return all;
        }
        return all
                + (excused == errors
                        ? " that faults excuse"
                        : ", of which faults excuse " + Numbers.format((double) excused));
    }

    static String heading(Summary summary) {
        return summary.isRefused()
                ? "COULD NOT RUN"
                : summary.verdict().toString().toUpperCase(Locale.ROOT);
    }

    static Table limits(Summary summary) {
        return new Table(
                "Limits",
                List.of("Limit", "Measured", "Result"),
                summary.limits().stream()
                        .map(result -> List.<Object>of(
                                result.limit().text(),
                                result.measuredText(),
                                result.verdict().toString()))
                        .toList());
    }

    /** Those of sections that fail come first. Of several, each names its subject, since they count different things. */
    static List<String> headlines(Summary summary) {
        List<SectionReport> speaking = summary.sections().stream()
                .filter(section -> !section.headline().isEmpty())
                .sorted(Comparator.comparing(section -> Verdict.of(section.findings()) != Verdict.FAIL))
                .toList();
        return speaking.stream()
                .map(section -> speaking.size() == 1 || section.headline().startsWith(section.title())
                        ? section.headline()
                        : section.title() + ": " + section.headline())
                .toList();
    }

    /** In the journey's order, each step under its transaction. */
    static Table labels(Summary summary) {
        return labels(summary, "Response times (ms)", Outcomes::all, true);
    }

    /** Without {@code withErrors}, the table has only the labels that have such times, each once. */
    static Table labels(Summary summary, String title, Function<Outcomes, Distribution> times, boolean withErrors) {
        List<List<Object>> rows = new ArrayList<>();
        BiConsumer<List<Object>, Outcomes> add = (names, outcomes) -> {
            Figures figures = Figures.of(times.apply(outcomes), summary.seconds());
            List<Object> row = new ArrayList<>(names);
            row.addAll(withErrors ? List.of(figures.count(), outcomes.errors()) : List.of(figures.count()));
            row.addAll(List.of(
                    figures.throughput(),
                    figures.mean(),
                    figures.p50(),
                    figures.p90(),
                    figures.p95(),
                    figures.p99(),
                    figures.max()));
            if (withErrors ? outcomes.count() > 0 : figures.count() > 0) {
                rows.add(row);
            }
        };
        Set<LabelRow> listed = new HashSet<>();
        for (StepTree.Entry entry : StepTree.of(summary.aggregate())) {
            LabelRow label = entry.row();
            boolean first = listed.add(label);
            if (first || withErrors) {
                Object name = withErrors
                        ? new Block.Expandable(label.name(), entry.depth(), List.of(), "", List.of())
                        : label.name();
                add.accept(List.of(name, first ? label.role().toString() : "as above"), label.outcomes());
            }
        }
        add.accept(List.of(TOTAL, "all samplers"), summary.total());
        List<String> columns = Stream.of(
                        "Label", "Kind", "Count", "Errors", "Per s", "Mean", "p50", "p90", "p95", "p99", "Max")
                .filter(column -> withErrors || !column.equals("Errors"))
                .toList();
        return new Table(title, columns, rows);
    }

    static Table errorKinds(Summary summary) {
        Outcomes total = summary.total();
        return new Table(
                "By kind",
                List.of("Kind", "Errors", "% of samples"),
                total.failures().entrySet().stream()
                        .map(kind -> List.<Object>of(
                                kind.getKey().toString(),
                                kind.getValue().count(),
                                100.0 * kind.getValue().count() / total.count()))
                        .toList());
    }

    static List<Block> method(Summary summary) {
        RunInfo info = summary.info();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("plan", info.plan());
        facts.put("run", info.id());
        facts.put(
                "started",
                info.startedAtMillis() == 0
                        ? ""
                        : Instant.ofEpochMilli(info.startedAtMillis()).toString());
        facts.put("targets", String.join(", ", summary.outline().targets()));
        facts.putAll(info.environment());
        List<Block> blocks = new ArrayList<>();
        if (summary.total().count() > 0) {
            blocks.add(new Block.Text("The total counts samplers, without transactions, set-up and background traffic."
                    + " Limits are about all samples, failed ones included. Percentiles are nearest-rank over the whole measured run, within 1%,"
                    + " and within 3% in the charts of a step over time."));
        }
        if (summary.labels().stream().anyMatch(label -> label.outcomes().all().wholeMillis())) {
            blocks.add(new Block.Text("JMeter's own samplers and transactions are timed in whole milliseconds."));
        }
        long leftOut = summary.aggregate().warmUp().tally().total().count();
        if (leftOut > 0) {
            blocks.add(new Block.Text("The warm-up, with " + Numbers.counted(leftOut, "sample") + ", is left out."));
        }
        blocks.add(pairs("Run", facts));
        blocks.add(pairs("Parameters", info.parameters()));
        if (!info.command().isEmpty()) {
            blocks.add(new Block.Listing("To repeat it", info.command()));
        }
        return blocks;
    }

    static String cell(Object value) {
        return value instanceof Number number ? Numbers.format(number.doubleValue()) : value.toString();
    }

    /** Whether a column holds numbers, which line up on the right. */
    static boolean isNumeric(Table table, int column) {
        return table.rows().stream().anyMatch(row -> row.get(column) instanceof Number);
    }

    private static Table pairs(String title, Map<String, String> values) {
        return new Table(
                title,
                List.of("Name", "Value"),
                values.entrySet().stream()
                        .filter(pair -> !pair.getValue().isEmpty())
                        .map(pair -> List.<Object>of(pair.getKey(), pair.getValue()))
                        .toList());
    }
}
