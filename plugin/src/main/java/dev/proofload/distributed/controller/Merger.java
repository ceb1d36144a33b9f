package dev.proofload.distributed.controller;

import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.Slice;
import dev.proofload.results.storage.StoredJson;
import dev.proofload.run.Run;
import dev.proofload.run.generator.EnginesSection;
import dev.proofload.verdict.Breakpoint;
import dev.proofload.verdict.Limits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.function.Failable;

/** Makes one run of what the engines record. For one thread. */
final class Merger {
    private final Run run;
    private final MergedSeconds seconds;
    private final Set<String> refusals = new HashSet<>();
    private final Map<Integer, Boolean> levelsHeld = new HashMap<>();
    private Slice level = new Slice();

    Merger(Run run, int engines) {
        this.run = run;
        seconds = new MergedSeconds(engines, run.recorder()::adopt);
    }

    void describe(EngineLink engine, String json) {
        RunInfo info = Failable.call(() -> StoredJson.MAPPER.readValue(json, RunInfo.class));
        Limits.parse(info.limits()).forEach(run::addLimit);
        // The first engine always has users, so its elements have learnt every secret, and masked it.
        if (engine.index() == 0) {
            info.parameters().forEach((name, value) -> run.describe(name, asHere(engine, value)));
            run.describeCommand(info.command());
        }
    }

    void add(EngineLink engine, String json) {
        Interval interval = Failable.call(() -> StoredJson.MAPPER.readValue(json, Interval.class));
        interval.tally().takeFindings().forEach(finding -> report(engine, finding));
        EnginesSection.attribute(interval.tally(), engine.name());
        if (interval.step() != null && !interval.warmUp()) {
            level.add(interval);
        }
        seconds.add(engine.index(), interval);
    }

    void finish(EngineLink engine) {
        seconds.finish(engine.index());
    }

    /** Engines ask only when all have sent the level's intervals, and start the next only when they have the answer. */
    boolean held(int number) {
        return levelsHeld.computeIfAbsent(number, absent -> {
            Slice ended = level;
            level = new Slice();
            return Breakpoint.holds(run.info(), ended);
        });
    }

    private void report(EngineLink engine, Finding finding) {
        String message = asHere(engine, finding.message());
        // The controller knows better why an engine was interrupted, and all engines tend to refuse the same input.
        if (!finding.code().equals(Run.INTERRUPTED)
                && (finding.effect() != Finding.Effect.BAD_INPUT || refusals.add(message))) {
            run.report(new Finding(finding.effect(), finding.code(), "Engine " + engine.name() + ": " + message));
        }
    }

    /** With the paths of shipped files as the user knows them. */
    private static String asHere(EngineLink engine, String text) {
        return text.replace(engine.folders().files(), "");
    }
}
