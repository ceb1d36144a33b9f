package dev.proofload.cli.convert;

import dev.proofload.plan.PlanFormats;
import dev.proofload.settings.BadInputException;
import java.util.List;
import java.util.Set;

/** A plan, to be written in the other spelling. */
final class PlanInput implements InputKind {
    @Override
    public String description() {
        return "a plan";
    }

    @Override
    public boolean recognises(ConvertInput input) {
        return PlanFormats.isPlan(input.file());
    }

    @Override
    public Set<String> options() {
        return Set.of();
    }

    @Override
    public int convert(List<ConvertInput> inputs, ConvertOptions options) {
        if (inputs.size() > 1) {
            throw new BadInputException("Plans are converted one at a time, and " + inputs.size() + " were given.");
        }
        PlanFormats.write(options.out, PlanFormats.read(inputs.get(0).file()));
        System.out.println("Wrote " + options.out + ".");
        return 0;
    }
}
