package dev.proofload.cli.convert;

import dev.proofload.har.HarEntry;
import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.plan.importers.web.WebJourney;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.verdict.Verdict;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** HAR files of any web app, which become HTTP requests. */
final class WebInput implements InputKind {
    @Override
    public String description() {
        return "a recording of a web app without Vaadin";
    }

    @Override
    public boolean recognises(ConvertInput input) {
        return true;
    }

    @Override
    public Set<String> options() {
        return Set.of(ConvertOptions.WEIGHTS, ConvertOptions.UNIQUE, ConvertOptions.VERIFY, ConvertOptions.HOST);
    }

    @Override
    public int convert(List<ConvertInput> inputs, ConvertOptions options) {
        ImportedPlan plan = new ImportedPlan(options.unique);
        Iterator<String> names = ConvertInput.journeyNames(inputs).iterator();
        List<WebJourney> journeys = new ArrayList<>();
        List<String> unseen = new ArrayList<>(options.hosts);
        for (ConvertInput input : inputs) {
            List<HarEntry> entries = input.entries();
            unseen.removeIf(host -> entries.stream().anyMatch(entry -> WebJourney.isAt(entry, host)));
            ImportReport.reading(input, () -> journeys.add(new WebJourney(plan, names.next(), entries, options.hosts)));
        }
        if (!unseen.isEmpty()) {
            throw new BadInputException(ConvertOptions.HOST + ": no recording has a request to " + unseen.get(0) + ".");
        }
        if (options.verify) {
            requireGiven(plan.parameters().required(), options);
        }
        ImportReport.write(plan, inputs, options);
        if (!options.verify) {
            return 0;
        }
        for (int i = 0; i < inputs.size(); i++) {
            WebJourney journey = journeys.get(i);
            Optional<String> difference = journey.firstDifference(
                    WebReplay.run(plan.document(List.of(journey.journey()), List.of()), options));
            System.out.println(inputs.get(i).name() + ": "
                    + plan.parameters()
                            .shown(difference.orElse("The replay matches the recording in "
                                    + Numbers.counted(journey.journey().steps().size(), "step") + ".")));
            if (difference.isPresent()) {
                return Verdict.FAIL.exitStatus();
            }
        }
        return 0;
    }

    /** Before the plan is written, so that the next attempt needs no --force. */
    private static void requireGiven(List<String> required, ConvertOptions options) {
        Map<String, String> given = options.given().merged(required);
        List<String> missing = required.stream()
                .filter(name -> given.getOrDefault(name, "").isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            throw new BadInputException(ConvertOptions.VERIFY + " needs a value for " + String.join(", ", missing)
                    + ", since no secret is taken from a recording. Use -J, a -q file or the environment.");
        }
    }
}
