package dev.proofload.mqtt.fleet;

import dev.proofload.results.Finding;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Whether a fleet of devices stayed connected, and how long it took to come back when it did not. */
public final class FleetSection implements Section {
    static final String DEVICES = "fleet.devices";
    static final String DISCONNECTS = "fleet.disconnects";
    static final String NOT_BACK = "fleet.notBack";
    /** From the first device that lost its connection to the last that returned. */
    static final String OUTAGE = "fleet.outage";
    /** From the first device that returned, which shows that the broker was back, to the last. */
    static final String RECOVERY = "fleet.recovery";

    static final String ACTIONS = "fleet.actions";
    static final String LATE_ACTIONS = "fleet.lateActions";

    private static final double MOST_LATE = 0.1;

    @Override
    public Set<Metric> metrics() {
        return metricsOf(new Measures()).keySet();
    }

    @Override
    public Set<String> claims() {
        return Set.of("fleet");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        Measures whole = aggregate.whole().tally().measures();
        if (whole.counter(DEVICES) == 0) {
            return Optional.empty();
        }
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("devices", whole.counter(DEVICES));
        figures.put("disconnects", whole.counter(DISCONNECTS));
        figures.put("notBack", whole.counter(NOT_BACK));
        figures.put("outage", longest(whole, OUTAGE));
        figures.put("recovery", longest(whole, RECOVERY));
        return Optional.of(new SectionReport(
                "fleet",
                "Fleet",
                headline(whole),
                figures,
                metricsOf(whole),
                findings(whole, info),
                List.of(),
                List.of(new Block.Text(headline(whole)))));
    }

    private static Map<Metric, Double> metricsOf(Measures whole) {
        return Map.of(
                new Metric(DISCONNECTS, Metric.Unit.COUNT), (double) whole.counter(DISCONNECTS),
                new Metric(OUTAGE, Metric.Unit.MILLIS), longest(whole, OUTAGE),
                new Metric(RECOVERY, Metric.Unit.MILLIS), longest(whole, RECOVERY));
    }

    /** An outage that never ended has no length. */
    private static double longest(Measures whole, String timer) {
        return whole.counter(NOT_BACK) > 0
                ? Double.NaN
                : whole.distribution(timer).max();
    }

    private static String headline(Measures whole) {
        String fleet = "The fleet of " + Numbers.counted(whole.counter(DEVICES), "device") + " lost ";
        if (whole.counter(DISCONNECTS) == 0) {
            return fleet + "no connection"
                    + (whole.counter(NOT_BACK) > 0 ? ", but " + whole.counter(NOT_BACK) + " never got one." : ".");
        }
        return fleet
                + Numbers.counted(whole.counter(DISCONNECTS), "connection")
                + (whole.counter(NOT_BACK) > 0
                        ? ", and was not back by the end."
                        : ", and was back after " + Numbers.format(longest(whole, OUTAGE), Metric.Unit.MILLIS) + ", "
                                + Numbers.format(longest(whole, RECOVERY), Metric.Unit.MILLIS)
                                + " after its first device.");
    }

    private static List<Finding> findings(Measures whole, RunInfo info) {
        List<Finding> findings = new ArrayList<>();
        if (whole.counter(NOT_BACK) > 0) {
            findings.add(Finding.fail(
                    "fleet-not-back",
                    Numbers.counted(whole.counter(NOT_BACK), "device") + " had no connection when the run ended."));
        }
        if (whole.counter(LATE_ACTIONS) > whole.counter(ACTIONS) * MOST_LATE) {
            findings.add(new Finding(
                    info.smoke() ? Finding.Effect.NOTE : Finding.Effect.GENERATOR_LIMIT,
                    "fleet-behind",
                    "Over a tenth of the fleet's connects and publishes began more than a second late. Use fewer devices, a"
                            + " longer publishInterval, or more engines, and take timers out of the fleet's scope."));
        }
        return findings;
    }
}
