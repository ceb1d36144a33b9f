package dev.proofload.cli.convert;

import dev.proofload.process.Home;
import dev.proofload.vaadin.jmeter.recording.RecordedPlan;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.vaadin.recording.steps.Journey;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.jmeter.util.JMeterUtils;

/** HAR files of a Vaadin app, which become steps on its screens. */
final class VaadinInput implements InputKind {
    @Override
    public String description() {
        return "a recording of a Vaadin app";
    }

    @Override
    public boolean recognises(ConvertInput input) {
        return input.recording().exchanges().stream()
                .anyMatch(exchange -> !exchange.parameter("v-r").isEmpty());
    }

    @Override
    public Set<String> options() {
        return Set.of(ConvertOptions.WEIGHTS, ConvertOptions.UNIQUE, ConvertOptions.VERIFY);
    }

    @Override
    public int convert(List<ConvertInput> inputs, ConvertOptions options) {
        List<String> names = ConvertInput.journeyNames(inputs);
        List<Journey> journeys = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            journeys.add(Converter.convert(inputs.get(i).recording(), names.get(i), options.unique));
        }
        for (String text : options.unique) {
            if (journeys.stream().noneMatch(journey -> journey.contains(text + "${unique}"))) {
                throw ConvertOptions.neverTyped(text);
            }
        }
        Path home = Home.current().root();
        JMeterUtils.setJMeterHome(home.toString());
        JMeterUtils.loadJMeterProperties(home.resolve("bin/jmeter.properties").toString());
        JMeterUtils.initLocale();
        new RecordedPlan(journeys, options.weights).save(options.out);
        report(inputs, journeys, options.out);
        return options.verify ? VaadinReplay.verify(inputs, options) : 0;
    }

    private static void report(List<ConvertInput> inputs, List<Journey> journeys, Path out) {
        URI address = journeys.get(0).address();
        for (int i = 0; i < journeys.size(); i++) {
            Journey journey = journeys.get(i);
            System.out.println(inputs.get(i).name() + ": " + journey.size());
            journey.remarks().forEach(note -> System.out.println("  " + note));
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
