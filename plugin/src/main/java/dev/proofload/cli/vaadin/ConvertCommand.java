package dev.proofload.cli.vaadin;

import dev.proofload.cli.process.Home;
import dev.proofload.cli.run.EncodingOption;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.vaadin.jmeter.recording.RecordedPlan;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.vaadin.recording.Har;
import dev.proofload.vaadin.recording.Journey;
import dev.proofload.vaadin.recording.Recording;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.util.JMeterUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        description = {
            "Turns browser recordings of a Vaadin app into a plan.",
            "What cannot be translated is listed with its place. The exit status is 0 when a plan was written."
        })
public final class ConvertCommand implements Runnable {
    @Parameters(
            paramLabel = "FILE.har",
            arity = "1..*",
            description = "A HAR file from Chrome, Firefox or Playwright, with one journey.")
    List<Path> recordings = new ArrayList<>();

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "PLAN.jmx",
            description = "The plan to write.")
    Path out = Path.of("");

    @Option(
            names = "--weights",
            split = ",",
            hideParamSyntax = true,
            paramLabel = "70,20,10",
            description = "How often each journey runs, in the files' order. By default equally often.")
    List<Integer> weights = new ArrayList<>();

    @Option(
            names = "--unique",
            paramLabel = "TEXT",
            description =
                    "Adds letters to this typed text for each user and loop, so that each works on a record of its own.")
    List<String> unique = new ArrayList<>();

    @Option(names = "--force", description = "Replaces the plan if it exists.")
    boolean force;

    @Mixin
    EncodingOption encoding = new EncodingOption();

    @Override
    public void run() {
        checkOptions();
        List<Journey> journeys = new ArrayList<>();
        for (Path file : recordings) {
            String name = FilenameUtils.getBaseName(file.toString()).replace("${", "");
            boolean taken = journeys.stream().anyMatch(other -> other.name().equals(name));
            try (Recording recording = Har.read(file, encoding.get())) {
                journeys.add(Converter.convert(recording, taken ? name + " " + (journeys.size() + 1) : name, unique));
            }
        }
        for (String text : unique) {
            if (journeys.stream().noneMatch(journey -> journey.contains(text + "${unique}"))) {
                throw new BadInputException(
                        "--unique: \"" + text + "\" is not typed in any recording. Letter case counts.");
            }
        }
        Path home = Home.current().root();
        JMeterUtils.setJMeterHome(home.toString());
        JMeterUtils.loadJMeterProperties(home.resolve("bin/jmeter.properties").toString());
        JMeterUtils.initLocale();
        new RecordedPlan(journeys, weights).save(out);
        report(journeys);
    }

    private void checkOptions() {
        if (!weights.isEmpty()
                && (weights.size() != recordings.size()
                        || Collections.min(weights) < 0
                        || Collections.max(weights) == 0)) {
            throw Parsers.unexpected(
                            StringUtils.join(weights, ','),
                            "a weight from 0 for each of the " + Numbers.counted(recordings.size(), "recording")
                                    + ", and not all 0")
                    .at("--weights");
        }
        if (unique.stream().anyMatch(String::isBlank)) {
            throw Parsers.unexpected("", "a text that was typed").at("--unique");
        }
        if (Files.exists(out) && !force) {
            throw new BadInputException(
                    out + " exists, and may hold your edits. Name another file, or replace it with --force.");
        }
    }

    private void report(List<Journey> journeys) {
        URI address = journeys.get(0).address();
        for (int i = 0; i < journeys.size(); i++) {
            Journey journey = journeys.get(i);
            System.out.println(recordings.get(i) + ": " + journey.size());
            journey.notes().forEach(note -> System.out.println("  " + note));
            if (!journey.address().equals(address)) {
                System.out.println(
                        "  It was recorded at " + journey.address() + ", and will run against " + address + ".");
            }
        }
        System.out.println("Wrote " + out + ". Try it with one user:");
        boolean logsIn = journeys.stream().anyMatch(Journey::needsAccount);
        System.out.println("  proofload run " + out + (logsIn ? " -Jusername=NAME -Jpassword=PASSWORD" : ""));
    }
}
