package dev.proofload.vaadin.results;

import dev.proofload.results.Role;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.run.RunContext;
import dev.proofload.run.recorder.Meters;
import dev.proofload.vaadin.StepWork;
import dev.proofload.vaadin.checks.Doubt;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Records each step's {@link StepWork} under its label. One serves all users, and a plain step takes no lock. */
public final class StepMeters {
    private static final String PREFIX = Measures.INTERNAL + "vaadin.";
    static final String SAMPLES = PREFIX + "samples";
    static final String REQUESTS = PREFIX + "requests";
    static final String SEARCHES = PREFIX + "searches";
    static final String SEARCH_REQUESTS = PREFIX + "searchRequests";
    static final String SEARCH_MICROS = PREFIX + "searchMicros";
    static final String ERRORS = PREFIX + "errorNotifications";
    static final String BY_POSITION = PREFIX + "removedByPosition";
    static final String UNKNOWN_SCRIPTS = PREFIX + "unknownScripts";
    private static final int MOST_SCRIPTS = 50;

    private final RunContext run;
    private final Set<String> scripts = ConcurrentHashMap.newKeySet();
    private final Map<String, Counters> byLabel = new ConcurrentHashMap<>();

    private record Counters(Meters.Counter samples, Meters.Counter requests) {}

    private StepMeters(RunContext run) {
        this.run = run;
    }

    public static StepMeters of(RunContext run) {
        return run.resource(StepMeters.class, "", () -> new StepMeters(run));
    }

    public void recordStep(String name, StepWork work) {
        // The recorder masks labels and limits their number.
        String label = run.recorder().label(Role.SAMPLER, name).label();
        Counters counters = byLabel.computeIfAbsent(
                label, absent -> new Counters(counter(SAMPLES, label), counter(REQUESTS, label)));
        counters.samples().increment();
        counters.requests().add(work.sent().requests());
        recordFindings(label, work);
    }

    /** For what has no row among the steps: a script's call, a poll or a push. */
    public void recordFindings(String label, StepWork work) {
        if (work.sent().searchRequests() > 0) {
            counter(SEARCHES, label).increment();
            counter(SEARCH_REQUESTS, label).add(work.sent().searchRequests());
            counter(SEARCH_MICROS, label).add(work.sent().searchNanos() / 1000);
        }
        for (Doubt doubt : work.doubts()) {
            counter(nameOf(doubt), label).increment();
        }
        for (String error : work.errors()) {
            counter(ERRORS, label).increment();
            run.meters().example(ERRORS, error);
        }
        for (String script : work.unknownScripts()) {
            // An app that writes data into its scripts has no end of names.
            if (scripts.size() < MOST_SCRIPTS) {
                scripts.add(script);
            }
            counter(UNKNOWN_SCRIPTS, scripts.contains(script) ? run.secrets().mask(script) : "others")
                    .increment();
        }
        if (work.removesByPosition()) {
            counter(BY_POSITION, label).increment();
        }
    }

    static String nameOf(Doubt doubt) {
        return PREFIX + "undecided." + doubt;
    }

    private Meters.Counter counter(String name, String label) {
        return run.meters().counter(MeasureName.tagged(name, "step", label));
    }
}
