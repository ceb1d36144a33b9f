package dev.proofload.report;

import dev.proofload.results.Block;
import dev.proofload.results.Block.Table;
import dev.proofload.results.Distribution;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Failures;
import dev.proofload.results.Figures;
import dev.proofload.results.Numbers;
import dev.proofload.results.Outcomes;
import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.SectionReport;
import dev.proofload.verdict.Summary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parts of a summary that the console and both reports show, as neutral blocks. */
final class Tables {
    private static final int MOST_EXAMPLES = 10;

    private Tables() {}

    /** One line on what ran. */
    static String scope(Summary summary) {
        Outcomes total = summary.total();
        RunInfo info = summary.info();
        String samples = total.count() == 0
                ? "No samples."
                : Numbers.counted(total.count(), "sample")
                        + (Double.isNaN(summary.seconds()) ? ", " : " in " + Numbers.format(summary.seconds()) + " s, ")
                        + Numbers.counted(total.errors(), "error") + ".";
        return samples
                + (info.smoke() ? " A smoke run: it checks the plan, not the speed." : "")
                + (info.demo().isEmpty() ? "" : " The target was the demo \"" + info.demo() + "\", not your system.");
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

    static List<String> headlines(Summary summary) {
        return summary.sections().stream()
                .map(SectionReport::headline)
                .filter(headline -> !headline.isEmpty())
                .toList();
    }

    static Table labels(Summary summary) {
        return labels(summary, "Response times (ms)", Outcomes::all, true);
    }

    /** Without {@code withErrors}, the table has only the labels that have such times. */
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
        summary.labels()
                .forEach(label -> add.accept(List.of(label.name(), label.role().toString()), label.outcomes()));
        add.accept(List.of("Total", "all samplers"), summary.total());
        List<String> columns = Stream.of(
                        "Label", "Kind", "Count", "Errors", "Per s", "Mean", "p50", "p90", "p95", "p99", "Max")
                .filter(column -> withErrors || !column.equals("Errors"))
                .toList();
        return new Table(title, columns, rows);
    }

    /** The first failure of each label and kind, earliest first, since later ones are often its consequences. Past the first few, only a new kind is shown. */
    static List<Block.Listing> errorExamples(Summary summary) {
        record Seen(String label, ErrorKind kind, Failures failures) {}
        boolean onlyTransactions = summary.total().errors() == 0;
        Set<ErrorKind> shown = EnumSet.noneOf(ErrorKind.class);
        List<Seen> all = summary.labels().stream()
                .filter(label -> label.role() != Role.TRANSACTION || onlyTransactions)
                .flatMap(label -> label.outcomes().failures().entrySet().stream()
                        .map(kind -> new Seen(label.name(), kind.getKey(), kind.getValue())))
                .sorted(Comparator.comparing(seen -> seen.failures().first()))
                .toList();
        return IntStream.range(0, all.size())
                .filter(at -> shown.add(all.get(at).kind()) || at < MOST_EXAMPLES)
                .mapToObj(all::get)
                .map(seen -> new Block.Listing(
                        seen.label() + ": " + Numbers.counted(seen.failures().count(), "error") + " of kind "
                                + seen.kind() + ", first",
                        seen.failures().first().text()))
                .toList();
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
        facts.putAll(info.environment());
        List<Block> blocks = new ArrayList<>();
        blocks.add(
                new Block.Text(
                        "The total counts samplers, without transactions, set-up and background traffic."
                                + " Limits are about all samples, failed ones included. Percentiles are nearest-rank over the whole measured run, within 1%."));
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
