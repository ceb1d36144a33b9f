package dev.proofload.cli.convert;

import dev.proofload.settings.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "convert",
        description = {
            "Turns browser recordings, curl commands or an OpenAPI file into a plan, or a plan from .jmx into YAML and back.",
            "What cannot be translated is listed with its place. The exit status is 0 when a plan was written, and 1 when"
                    + " --verify found a difference."
        })
public final class ConvertCommand implements Callable<Integer> {
    /** The first that recognises a file takes it. Those for HAR files come last, since they refuse whatever is not one. */
    private static final List<InputKind> KINDS =
            List.of(new OpenApiInput(), new PlanInput(), new CurlInput(), new VaadinInput(), new WebInput());

    private static final Set<String> FOR_EVERY_KIND =
            Set.of("--out", "--force", "--encoding", "-Jencoding", "-J", "-q");

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "A HAR file from Chrome, Firefox or Playwright, with one journey, a file of curl commands, an OpenAPI 3 file, or a plan. - is standard input.")
    List<Path> files = new ArrayList<>();

    @Mixin
    ConvertOptions options = new ConvertOptions();

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() {
        options.check(files.size());
        List<ConvertInput> inputs = new ArrayList<>();
        try {
            files.forEach(file -> inputs.add(new ConvertInput(file, options.encoding())));
            InputKind kind = kindOf(inputs.get(0));
            for (ConvertInput other : inputs.subList(1, inputs.size())) {
                if (!kindOf(other).equals(kind)) {
                    throw new BadInputException(inputs.get(0).name() + " is " + kind.description() + ", and "
                            + other.name() + " is " + kindOf(other).description()
                            + ". Convert each kind into a plan of its own.");
                }
            }
            requireServed(kind, inputs.get(0));
            return kind.convert(inputs, options);
        } finally {
            inputs.forEach(ConvertInput::close);
        }
    }

    private static InputKind kindOf(ConvertInput input) {
        return KINDS.stream().filter(kind -> kind.recognises(input)).findFirst().orElseThrow();
    }

    private void requireServed(InputKind kind, ConvertInput input) {
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            String name = option.longestName();
            if (!FOR_EVERY_KIND.contains(name) && !kind.options().contains(name)) {
                throw new BadInputException(
                        name + " does not apply to " + input.name() + ", which is " + kind.description() + ".");
            }
        }
    }
}
