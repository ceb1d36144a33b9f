package dev.proofload.cli.convert;

import dev.proofload.cli.run.PlanRunner;
import dev.proofload.cli.run.RunOutcome;
import dev.proofload.cli.run.RunRequest;
import dev.proofload.fork.JMeterLauncher;
import dev.proofload.process.Home;
import dev.proofload.results.Numbers;
import dev.proofload.vaadin.calls.CallComparison;
import dev.proofload.vaadin.calls.CallLog;
import dev.proofload.vaadin.calls.ServerCall;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.verdict.Verdict;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs each journey of a new plan once, and holds the calls that it makes against its recording's. */
final class VaadinReplay {
    private VaadinReplay() {}

    /** Returns the exit status. */
    static int verify(List<ConvertInput> inputs, ConvertOptions options) {
        boolean same = true;
        PrintStream console = System.out;
        try (PlanRunner runner = new PlanRunner(JMeterLauncher.of(Home.current(), null, List.of(), ""), console)) {
            for (int i = 0; i < inputs.size(); i++) {
                Path log = Files.createTempFile("proofload-calls", ".jsonl");
                try {
                    System.out.println("Replaying " + inputs.get(i).name() + " once.");
                    RunOutcome run = runner.runUnder(
                            PlanRunner.DEFAULT_RESULTS,
                            once(options, i, inputs.size()).with(CallLog.PROPERTY, log.toString()));
                    if (run.exitStatus() == Verdict.BAD_INPUT_STATUS) {
                        return run.exitStatus();
                    }
                    List<ServerCall> recorded = Converter.calls(inputs.get(i).recording(), options.unique);
                    same &= report(inputs.get(i).name(), run, new CallComparison(recorded, CallLog.read(log)));
                } finally {
                    Files.deleteIfExists(log);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return (same ? Verdict.PASS : Verdict.FAIL).exitStatus();
    }

    private static RunRequest once(ConvertOptions options, int journey, int journeys) {
        RunRequest request = new RunRequest(options.out.toAbsolutePath().toString(), options.given(), List.of(), false)
                .with("threadCount", "1")
                .with("loops", "1")
                .with("duration", "")
                .with(
                        "thinkScale",
                        options.given().merged(List.of("thinkScale")).getOrDefault("thinkScale", "0"));
        return journeys == 1
                ? request
                : request.with(
                        "weights",
                        IntStream.range(0, journeys)
                                .mapToObj(each -> each == journey ? "1" : "0")
                                .collect(Collectors.joining(",")));
    }

    /** A run that is inconclusive only about its times has still made its calls. */
    private static boolean report(String name, RunOutcome run, CallComparison calls) {
        boolean failed = run.exitStatus() == Verdict.FAIL.exitStatus()
                || run.summary().at("/total/errors").asInt(1) > 0;
        Optional<String> difference = calls.difference();
        String same = Numbers.counted(calls.same(), "call");
        if (failed) {
            System.out.println(name + " is not verified: the replay failed, as the run says above, after " + same
                    + " as in the recording.");
            difference.filter(text -> !calls.agreesSoFar()).ifPresent(System.out::println);
        } else if (difference.isPresent()) {
            System.out.println(name + " is not verified. " + difference.get());
        } else {
            System.out.println(name + " is verified: the replay made the same " + same + " as the browser.");
        }
        return !failed && difference.isEmpty();
    }
}
