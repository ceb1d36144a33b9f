package dev.proofload.load;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Figures;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import dev.proofload.run.generator.Pacing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether the offered rate was delivered, how much of the response time was waiting for a free user, and how late the generator was. */
public final class RateSection implements Section {
    private static final double MOST_NOT_STARTED = 0.01;
    private static final double NOTABLE_WAIT_MILLIS = 20;
    private static final double NOTABLE_DELAY_MILLIS = 100;

    /** Once a tenth of the loops begin this late, the target has had a gap and a burst in place of the rate. */
    private static final double MOST_DELAY_MILLIS = 1000;

    @Override
    public Set<String> claims() {
        return Set.of("rate");
    }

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
        Figures delay = Figures.of(measured.distribution(Pacing.GENERATOR_DELAY), seconds);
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
        List<List<Object>> rows =
                new ArrayList<>(List.of(row("Wait for a free user", wait), row("Service time", service)));
        if (delay.count() > 0) {
            figures.put("generatorDelay", delay);
            rows.add(row("The generator's delay, not counted", delay));
        }
        Block.Table times = new Block.Table(
                "A loop's first sample, taken apart (ms)",
                List.of("Part", "Mean", "p50", "p90", "p95", "p99", "Max"),
                rows);
        return Optional.of(new SectionReport(
                "rate",
                "Arrivals",
                "Of " + Numbers.counted(offered, "loop") + " offered, " + Numbers.format((double) started)
                        + " started, at " + Numbers.format(achievedRate) + " a second.",
                figures,
                Map.of(),
                Stream.concat(
                                findings(offered, offered - started, wait, delay).stream(),
                                lateness(delay, info.smoke()).stream())
                        .toList(),
                List.of(times),
                List.of()));
    }

    private static List<Finding> findings(long offered, long notStarted, Figures wait, Figures delay) {
        String cure = " Raise threadCount if the system can serve more at once; otherwise this rate is beyond it.";
        if (notStarted > offered * MOST_NOT_STARTED) {
            return List.of(Finding.inconclusive(
                    "load-not-delivered",
                    Numbers.format((double) notStarted) + " of " + Numbers.counted(offered, "arrival")
                            + " never started, because "
                            + (delay.max() > Math.max(NOTABLE_DELAY_MILLIS, wait.max())
                                    ? "the generator was late."
                                    : "every user was busy." + cure)));
        }
        if (wait.p95() > NOTABLE_WAIT_MILLIS) {
            return List.of(Finding.note(
                    "arrivals-waited",
                    "Arrivals waited up to " + Numbers.format(wait.max()) + " ms for a free user, which their times"
                            + " include." + cure));
        }
        return List.of();
    }

    private static Optional<Finding> lateness(Figures delay, boolean smoke) {
        if (smoke || delay.count() == 0 || delay.max() < NOTABLE_DELAY_MILLIS) {
            return Optional.empty();
        }
        return Optional.of(new Finding(
                delay.p90() >= MOST_DELAY_MILLIS ? Finding.Effect.GENERATOR_LIMIT : Finding.Effect.NOTE,
                "generator-late",
                "The generator began loops up to " + Numbers.format(delay.max()) + " ms late, and a tenth of them "
                        + Numbers.format(delay.p90())
                        + " ms or more. The response times leave that out, but the target got"
                        + " those loops in a burst. Give the generator a machine of its own, or use more engines."));
    }

    private static List<Object> row(String name, Figures times) {
        return List.of(name, times.mean(), times.p50(), times.p90(), times.p95(), times.p99(), times.max());
    }
}
