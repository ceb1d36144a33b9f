package dev.proofload.bench.report;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.Scale;
import dev.proofload.results.Numbers;
import java.util.List;

/** The whole {@code report} command in a 128 MB heap, at ten times the rows. */
public final class ReportGrowthBenchmark implements Benchmark {
    @Override
    public List<Measurement> measurements() {
        int rows = Scale.of(ReportBenchmark.ROWS);
        String what = "Time for " + Numbers.format(10.0 * rows) + " rows, against " + Numbers.format(rows);
        return List.of(Measurement.of(what, 295, () -> {
            try (ResultsFile large = new ResultsFile(10 * rows);
                    ResultsFile small = new ResultsFile(rows)) {
                System.out.println("Seconds: the large file, the small one");
                double[][] seconds = Rounds.of(0, 95).run(List.of(large::report, small::report));
                return List.of(Figure.ratio(what, seconds[0], seconds[1], "s", 11));
            }
        }));
    }
}
