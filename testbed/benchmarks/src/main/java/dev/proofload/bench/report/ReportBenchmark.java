package dev.proofload.bench.report;

import dev.proofload.bench.Benchmark;
import dev.proofload.bench.Figure;
import dev.proofload.bench.Measurement;
import dev.proofload.bench.Rounds;
import dev.proofload.bench.Scale;
import dev.proofload.results.Numbers;
import java.util.List;

/** The whole {@code report} command in a 128 MB heap, beside JMeter's dashboard in 1 GB. */
public final class ReportBenchmark implements Benchmark {
    static final int ROWS = 2_000_000;

    @Override
    public List<Measurement> measurements() {
        int rows = Scale.of(ROWS);
        String what = "Time for " + Numbers.format(rows) + " rows, against `jmeter -g`";
        return List.of(Measurement.of(what, 295, () -> {
            try (ResultsFile file = new ResultsFile(rows)) {
                System.out.println("Seconds: ours, the dashboard");
                double[][] seconds = Rounds.of(0, 200).run(List.of(file::report, file::dashboard));
                return List.of(Figure.ratio(what, seconds[0], seconds[1], "s", 0.1));
            }
        }));
    }
}
