package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.settings.Encoding;
import dev.proofload.testing.Engine;
import dev.proofload.vaadin.jmeter.recording.RecordedPlan;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.vaadin.recording.Har;
import dev.proofload.vaadin.recording.Journey;
import dev.proofload.vaadin.recording.Recording;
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
record Converted(Path file, List<String> notes) {
    static Converted of(Path har, String... unique) {
        Engine.boot();
        try (Recording recording = Har.read(har, Encoding.UTF_8)) {
            Journey journey = Converter.convert(recording, "journey", List.of(unique));
            Path file = har.resolveSibling("plan.jmx");
            new RecordedPlan(List.of(journey), List.of()).save(file);
            return new Converted(file, journey.notes());
        }
    }

    /** Requires a run with no failed sample. A busy machine may make it inconclusive. */
    Engine.Outcome replay(Account account, String... settings) throws Exception {
        Engine.Outcome run = tryReplay(account, settings);
        assertThat(run.verdict()).as(run.console() + String.join("\n", steps())).isIn("pass", "inconclusive");
        assertThat(run.total().path("errors").asInt(-1)).as(run.console()).isZero();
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
                                : " => " + fields(step, "then", "thenTarget", "thenValue")))
                .toList();
    }

    private static String fields(Element step, String... names) {
        return Stream.of(names)
                .map(name -> step.select("> stringProp[name=" + name + "]").text())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(" "));
    }
}
