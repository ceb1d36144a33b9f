package dev.proofload.cli.convert;

import dev.proofload.plan.PlanFormats;
import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.plan.importers.curl.CurlImporter;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/** Files of curl commands, each of which becomes a journey. */
final class CurlInput implements InputKind {
    @Override
    public String description() {
        return "a list of curl commands";
    }

    /** A plan's own script may call curl. */
    @Override
    public boolean recognises(ConvertInput input) {
        return !PlanFormats.isPlan(input.file()) && CurlImporter.recognises(input.head());
    }

    @Override
    public Set<String> options() {
        return Set.of(ConvertOptions.WEIGHTS, ConvertOptions.UNIQUE);
    }

    @Override
    public int convert(List<ConvertInput> inputs, ConvertOptions options) {
        ImportedPlan plan = new ImportedPlan(options.unique);
        Iterator<String> names = ConvertInput.journeyNames(inputs).iterator();
        for (ConvertInput input : inputs) {
            String commands = input.text(CurlImporter.MOST_CHARACTERS + 1);
            ImportReport.reading(input, () -> CurlImporter.add(plan, names.next(), commands));
        }
        ImportReport.write(plan, inputs, options);
        return 0;
    }
}
