package dev.proofload.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.Secrets;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest {
    private final List<String> happened = new ArrayList<>();
    private final Run run = Run.start(Runs.info(), new Secrets(), () -> happened.add("engine stopped"));

    @BeforeEach
    void registerBackwards() {
        run.resource(AutoCloseable.class, "one", () -> () -> happened.add("close"));
        run.onEnd(Run.Stage.LAST_SCRAPE, () -> happened.add("scrape"));
        run.onSummary(summary -> happened.add("summary " + summary.exitStatus()));
        run.onEnd(Run.Stage.FINAL_CHECKS, () -> happened.add("checks"));
        run.onEnd(Run.Stage.DRAIN, () -> happened.add("drain"));
        run.recorder().label(Role.SAMPLER, "Open").succeeded(1000, 0, 0);
    }

    @Test
    void endsOnceAndInAFixedOrder() {
        run.end();
        run.end();
        run.interrupt();

        assertThat(happened).containsExactly("drain", "checks", "summary 0", "scrape", "close");
    }

    @Test
    void anInterruptedRunWaitsForNothingAndDoesNotPass() {
        run.interrupt();

        assertThat(happened).containsExactly("engine stopped", "summary 3", "close");
    }

    @Test
    void aFinalCheckThatThrowsKeepsTheRunFromPassingButNotFromEnding() {
        run.onEnd(Run.Stage.FINAL_CHECKS, () -> {
            throw new IllegalStateException("broken");
        });

        run.end();

        assertThat(happened).endsWith("summary 3", "scrape", "close");
    }

    @Test
    void whatManyThreadsRecordWhileIntervalsAreCutIsCountedOnce() {
        Meters.Counter counter = run.meters().counter("test.things");
        IntStream.range(0, 40_000).parallel().forEach(sample -> {
            counter.increment();
            run.recorder().label(Role.SAMPLER, "Open").succeeded(sample, 0, 0);
            if (sample % 1000 == 0) {
                run.recorder().enter(new LoadStep("Users", sample, 1));
            }
        });

        run.end();

        Summary summary = run.summary().orElseThrow();
        assertThat(summary.total().count()).isEqualTo(40_001);
        assertThat(summary.aggregate().whole().tally().measures().counter("test.things"))
                .isEqualTo(40_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEngineTellsItsControllerThatItIsCompleteUnlessItWasInterrupted(boolean interrupted) {
        List<String> told = new CopyOnWriteArrayList<>();
        EngineGroup engines = Reflection.newProxy(EngineGroup.class, (proxy, method, arguments) -> {
            told.add(method.getName());
            return method.getReturnType() == long.class ? 0L : null;
        });
        // The users end at once, so that the usual ending overtakes the interruption.
        AtomicReference<Run> part = new AtomicReference<>();
        part.set(Run.start(Runs.info(), new Secrets(), () -> part.get().end(), Optional.of(engines)));

        if (interrupted) {
            part.get().interrupt();
        } else {
            part.get().end();
        }

        assertThat(told.contains("awaitVerdict")).isEqualTo(!interrupted);
    }
}
