package dev.proofload.cli.convert;

import dev.proofload.plan.importers.ImportedJourney;
import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a plan of imported HTTP journeys, and says what became of each input. */
final class ImportReport {
    private ImportReport() {}

    /** Runs work on one input, and leads its complaint with the input's name. */
    static void reading(ConvertInput input, Runnable work) {
        try {
            work.run();
        } catch (BadInputException e) {
            throw e.at(input.name());
        }
    }

    static void write(ImportedPlan plan, List<ConvertInput> inputs, ConvertOptions options) {
        for (String text : options.unique) {
            if (!plan.hasMadeUnique(text)) {
                throw ConvertOptions.neverTyped(text);
            }
        }
        plan.write(options.out, options.weights);
        for (int i = 0; i < inputs.size(); i++) {
            ImportedJourney journey = plan.journeys().get(i);
            System.out.println(inputs.get(i).name() + ": "
                    + Numbers.counted(journey.steps().size(), "step"));
            journey.remarks().forEach(remark -> System.out.println("  " + remark));
        }
        System.out.println("Wrote " + options.out + ". Try it with one user:");
        System.out.println("  proofload run " + options.out
                + plan.parameters().required().stream()
                        .map(name -> " -J" + name + "=VALUE")
                        .collect(Collectors.joining()));
    }
}
