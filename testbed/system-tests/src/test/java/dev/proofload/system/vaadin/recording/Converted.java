package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.har.Har;
import dev.proofload.har.Recording;
import dev.proofload.settings.Account;
import dev.proofload.settings.Encoding;
import dev.proofload.testing.Engine;
import dev.proofload.vaadin.CheckLines;
import dev.proofload.vaadin.calls.CallComparison;
import dev.proofload.vaadin.calls.CallLog;
import dev.proofload.vaadin.calls.ServerCall;
import dev.proofload.vaadin.jmeter.recording.RecordedPlan;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.vaadin.recording.steps.Journey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** A plan made from recordings, in this JVM. */
record Converted(Path file, List<String> notes, List<ServerCall> recorded) {
    Converted(Path file) {
        this(file, List.of(), List.of());
    }

    static Converted of(Path har, String... unique) {
        Engine.boot();
        try (Recording recording = Har.read(har, Encoding.UTF_8)) {
            Journey journey = Converter.convert(recording, "journey", List.of(unique));
            Path file = har.resolveSibling("plan.jmx");
            new RecordedPlan(List.of(journey), List.of()).save(file);
            return new Converted(file, journey.remarks(), Converter.calls(recording, List.of(unique)));
        }
    }

    /** Requires a run with no failed sample. A busy machine may make it inconclusive. */
    Engine.Outcome replay(Account account, String... settings) throws Exception {
        Engine.Outcome run = tryReplay(account, settings);
        assertThat(run.verdict()).as(run.console() + String.join("\n", steps())).isIn("pass", "inconclusive");
        assertThat(run.total().path("errors").asInt(-1)).as(run.console()).isZero();
        return run;
    }

    /** Replays once, and also requires the calls that the browser made. */
    Engine.Outcome verify(Account account, String... settings) throws Exception {
        Path log = Files.createTempFile(file.getParent(), "calls", ".jsonl");
        Engine.Outcome run = replay(account, ArrayUtils.add(settings, CallLog.PROPERTY + "=" + log));
        CallComparison calls = new CallComparison(recorded, CallLog.read(log));
        assertThat(calls.difference()).as(String.join("\n", steps())).isEmpty();
        assertThat(calls.same()).isGreaterThan(1);
        return run;
    }

    Engine.Outcome tryReplay(Account account, String... settings) throws Exception {
        return Engine.run(
                file,
                ArrayUtils.addAll(
                        new String[] {"thinkScale=0", "username=" + account.username(), "password=" + account.password()
                        },
                        settings));
    }

    String text() throws IOException {
        return Files.readString(file);
    }

    /** Each sampler on a line, such as {@code click button "Save" => expect-notification saved}. */
    List<String> steps() throws IOException {
        return Jsoup.parse(text(), "", Parser.xmlParser()).select("[testclass~=VaadinStep|HTTPSamplerProxy]").stream()
                .map(step -> fields(step, "action", "target", "value", "HTTPSampler.method", "HTTPSampler.path")
                        + (fields(step, "then").isEmpty()
                                ? ""
                                : " => " + fields(step, "then", "thenTarget", "thenValue"))
                        + further(step))
                .toList();
    }

    private static String further(Element step) {
        return step.select("> stringProp[name=checks]").stream()
                .flatMap(checks -> CheckLines.parse(checks.wholeText()).stream())
                .map(check -> "; " + (check + " " + check.value()).strip())
                .collect(Collectors.joining());
    }

    /** The names of its transactions and steps. */
    List<String> names() throws IOException {
        return Jsoup.parse(text(), "", Parser.xmlParser())
                .select("[testclass~=VaadinStep|TransactionController]")
                .eachAttr("testname");
    }

    private static String fields(Element step, String... names) {
        return Stream.of(names)
                .map(name -> step.select("> stringProp[name=" + name + "]").text())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
