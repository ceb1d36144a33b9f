package dev.proofload.cli.convert;

import dev.proofload.plan.PlanFormats;
import dev.proofload.plan.importers.openapi.ApiDescription;
import dev.proofload.plan.importers.openapi.ApiPlan;
import dev.proofload.plan.importers.openapi.ApiSelection;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.yaml.YamlReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** An OpenAPI file. It also takes Swagger 2, to say why that is refused. */
final class OpenApiInput implements InputKind {
    private static final int MOST_LISTED = 20;
    /** In JSON, quotes inside a recorded reply are escaped. In YAML, the key is at the start of a line. */
    private static final Pattern VERSION =
            Pattern.compile("(?m)(?:^['\"]?(?:openapi|swagger)['\"]?|\"(?:openapi|swagger)\")\\s*:\\s*['\"]?\\d");

    private static final Pattern OTHER_KIND = Pattern.compile("(?m)\\A\\s*(?:\\{\\s*\"log\"|<|curl)|^proofload *:");

    @Override
    public String description() {
        return "an OpenAPI file";
    }

    /** A file with sorted keys has its version near the end. */
    @Override
    public boolean recognises(ConvertInput input) {
        return !OTHER_KIND.matcher(input.head()).find()
                && VERSION.matcher(input.text(ApiDescription.MOST_BYTES + 1)).find();
    }

    @Override
    public Set<String> options() {
        return OpenApiOptions.NAMES;
    }

    @Override
    public int convert(List<ConvertInput> inputs, ConvertOptions options) {
        if (inputs.size() > 1) {
            throw new BadInputException(
                    "OpenAPI files are converted one at a time, and " + inputs.size() + " were given.");
        }
        ConvertInput input = inputs.get(0);
        Path source = input.file().toAbsolutePath().normalize();
        Path out = options.out.toAbsolutePath().normalize();
        if (source.equals(out)) {
            throw new BadInputException("-o names the OpenAPI file itself. Name another file for the plan.");
        }
        String text = input.text(ApiDescription.MOST_BYTES + 1);
        boolean piped = !input.name().equals(input.file().toString());
        ApiDescription api;
        ApiPlan plan;
        try {
            api = new ApiDescription(
                    text, piped ? Path.of("standard-input") : source, options.encoding(), options.openApi.fetchRefs);
            plan = new ApiPlan(
                    api, new ApiSelection(options.openApi.changes, options.openApi.tags, options.openApi.paths));
        } catch (BadInputException e) {
            throw e.at(input.name());
        } catch (StackOverflowError e) {
            throw new BadInputException(input.name() + ": its references are nested too deep to follow.", e);
        }
        boolean copied = plan.checksSchemas() && (piped || !plan.schemasAreInFile() || !runCanRead(source, text));
        Path copy = out.resolveSibling(FilenameUtils.getBaseName(out.toString()).replace('#', '-') + ".schemas.json");
        if (copied && Files.exists(copy) && (!options.force || copy.equals(source))) {
            throw new BadInputException(
                    copy
                            + " exists, and the plan needs that name for its schemas. Name another plan, or replace it with --force.");
        }
        PlanFormats.write(
                options.out,
                plan.write(FilenameUtils.separatorsToUnix(out.resolveSibling("")
                        .relativize(copied ? copy : source)
                        .toString())));
        System.out.println("Wrote " + options.out + " with " + Numbers.counted(plan.stepCount(), "step") + ".");
        if (copied) {
            PlanFormats.write(copy, api.toJson());
            System.out.println("Wrote " + copy.getFileName() + " beside it, with the schemas that it checks.");
        }
        report(plan, options.out);
        return 0;
    }

    /** A run reads schemas as UTF-8, tells YAML by the file's ending, and ends the file's name at a #. */
    private static boolean runCanRead(Path source, String text) {
        try {
            boolean named = source.toString().matches("[^#]*\\.ya?ml")
                    || (!source.toString().contains("#") && text.stripLeading().startsWith("{"));
            return named
                    && StringUtils.removeStart(new String(Files.readAllBytes(source), StandardCharsets.UTF_8), "\uFEFF")
                            .equals(text);
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + source + ": " + e, e);
        }
    }

    private static void report(ApiPlan plan, Path out) {
        if (plan.filteredOut() > 0) {
            System.out.println(
                    "Left out " + Numbers.counted(plan.filteredOut(), "operation") + " with other tags or paths.");
        }
        if (plan.changesLeftOut() > 0) {
            System.out.println("Left out " + Numbers.counted(plan.changesLeftOut(), "operation")
                    + " that would change data. Include them with --changes.");
        }
        List<String> unsure = plan.unsure();
        if (!unsure.isEmpty()) {
            System.out.println("Unsure:");
            unsure.stream()
                    .limit(YamlReader.isYaml(out) ? MOST_LISTED : Long.MAX_VALUE)
                    .forEach(line -> System.out.println("  " + line));
        }
        if (unsure.size() > MOST_LISTED && YamlReader.isYaml(out)) {
            System.out.println("  and " + (unsure.size() - MOST_LISTED) + " more, which are comments in the plan.");
        }
        if (!plan.server().isEmpty()) {
            System.out.println("The load goes to " + plan.server() + ", unless you give another url.");
        }
        System.out.println("Try it with: proofload run " + out + " --smoke"
                + plan.required().stream()
                        .limit(MOST_LISTED)
                        .map(name -> " -J" + name + "=...")
                        .collect(Collectors.joining()));
        if (plan.required().size() > MOST_LISTED) {
            System.out.println(
                    "It needs " + plan.required().size() + " parameters in all. With --tag or --path it needs fewer.");
        }
    }
}
