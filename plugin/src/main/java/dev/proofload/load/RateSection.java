package dev.proofload.load;

import dev.proofload.results.Aggregate;
import dev.proofload.results.Block;
import dev.proofload.results.Figures;
import dev.proofload.results.Finding;
import dev.proofload.results.Measures;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.Section;
import dev.proofload.results.SectionReport;
import dev.proofload.run.Pacing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whether the offered rate was delivered, and how much of the response time was waiting for a free user. */
public final class RateSection implements Section {
    private static final double MOST_NOT_STARTED = 0.01;
    private static final double NOTABLE_WAIT_MILLIS = 20;

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        long offered = whole.counter(Pacing.OFFERED);
        if (offered == 0) {
            return Optional.empty();
        }
        long started = Math.min(offered, whole.counter(Pacing.STARTED));
        double seconds = aggregate.measured().seconds();
        Measures measured = aggregate.measured().tally().measures();
        Figures service = Figures.of(measured.distribution(Pacing.SERVICE_TIME), seconds);
        Figures wait = Figures.of(measured.distribution(Pacing.WAIT), seconds);
        double offeredRate = measured.counter(Pacing.OFFERED) / seconds;
        double achievedRate = measured.counter(Pacing.STARTED) / seconds;

        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("offered", offered);
        figures.put("started", started);
        figures.put("notStarted", offered - started);
        figures.put("offeredRate", offeredRate);
        figures.put("achievedRate", achievedRate);
        figures.put("serviceTime", service);
        figures.put("wait", wait);
        Block.Table times = new Block.Table(
                "A loop's first sample, taken apart (ms)",
                List.of("Part", "Mean", "p50", "p90", "p95", "p99", "Max"),
                List.of(row("Wait for a free user", wait), row("Service time", service)));
        return Optional.of(new SectionReport(
                "rate",
                "Arrivals",
                "Of " + Numbers.counted(offered, "loop") + " offered, " + Numbers.format((double) started)
                        + " started, at " + Numbers.format(achievedRate) + " a second.",
                figures,
                Map.of(),
                findings(offered, offered - started, wait),
                List.of(times),
                List.of()));
    }

    private static List<Finding> findings(long offered, long notStarted, Figures wait) {
        String cure = " Raise threadCount if the system can serve more at once; otherwise this rate is beyond it.";
        if (notStarted > offered * MOST_NOT_STARTED) {
            return List.of(Finding.inconclusive(
                    "load-not-delivered",
                    Numbers.format((double) notStarted) + " of " + Numbers.counted(offered, "arrival")
                            + " never started, because every user was busy." + cure));
        }
        if (wait.p95() > NOTABLE_WAIT_MILLIS) {
            return List.of(Finding.note(
                    "arrivals-waited",
                    "Arrivals waited up to " + Numbers.format(wait.max()) + " ms for a free user, which their times"
                            + " include." + cure));
        }
        return List.of();
    }

    private static List<Object> row(String name, Figures times) {
        return List.of(name, times.mean(), times.p50(), times.p90(), times.p95(), times.p99(), times.max());
    }
}
