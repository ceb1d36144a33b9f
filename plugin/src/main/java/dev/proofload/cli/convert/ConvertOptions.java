package dev.proofload.cli.convert;

import dev.proofload.cli.options.ParameterOptions;
import dev.proofload.cli.run.GivenParameters;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Parsers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code convert}. Each {@link InputKind} says which of them it serves. */
final class ConvertOptions {
    static final String WEIGHTS = "--weights";
    static final String UNIQUE = "--unique";
    static final String VERIFY = "--verify";
    static final String HOST = "--host";

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "PLAN",
            description = "The plan to write: as YAML if its name ends in .yaml or .yml, and otherwise as a .jmx.")
    Path out = Path.of("");

    @Option(
            names = WEIGHTS,
            split = ",",
            hideParamSyntax = true,
            paramLabel = "70,20,10",
            description = "How often each journey runs, in the files' order. By default equally often.")
    List<Integer> weights = new ArrayList<>();

    @Option(
            names = UNIQUE,
            paramLabel = "TEXT",
            description =
                    "Adds letters to this typed text for each user and loop, so that each works on a record of its own.")
    List<String> unique = new ArrayList<>();

    @Option(
            names = VERIFY,
            description = "Then runs the plan once against the app, and names the first step that differs from the"
                    + " recording. It takes the plan's parameters, and does the recorded work again.")
    boolean verify;

    @Option(
            names = HOST,
            paramLabel = "HOST",
            description = "Also takes a recording's requests to this server, such as the app's API.")
    List<String> hosts = new ArrayList<>();

    @Mixin
    OpenApiOptions openApi = new OpenApiOptions();

    @Option(names = "--force", description = "Replaces the plan if it exists.")
    boolean force;

    @Mixin
    ParameterOptions parameters = new ParameterOptions();

    /** So that the name may also be the next argument, as for the commands that take no other parameter. */
    @Option(names = "-Jencoding", hidden = true)
    String encoding = "";

    private @Nullable GivenParameters given;

    /** From {@code -J}, {@code -q} and the environment. */
    GivenParameters given() {
        if (given == null) {
            if (!encoding.isEmpty()) {
                parameters.parameters.put(CommonParameters.ENCODING.parameter(), encoding);
            }
            given = parameters.given();
        }
        return given;
    }

    Encoding encoding() {
        String name = CommonParameters.ENCODING.parameter();
        return new Encoding(given().merged(List.of(name)).getOrDefault(name, ""));
    }

    void check(int inputs) {
        if (!weights.isEmpty()
                && (weights.size() != inputs || Collections.min(weights) < 0 || Collections.max(weights) == 0)) {
            throw Parsers.unexpected(
                            StringUtils.join(weights, ','),
                            "a weight from 0 for each of the " + Numbers.counted(inputs, "recording")
                                    + ", and not all 0")
                    .at(WEIGHTS);
        }
        if (unique.stream().anyMatch(String::isBlank)) {
            throw Parsers.unexpected("", "a text that was typed").at(UNIQUE);
        }
        if (Files.exists(out) && !force) {
            throw new BadInputException(
                    out + " exists, and may hold your edits. Name another file, or replace it with --force.");
        }
    }

    static BadInputException neverTyped(String text) {
        return new BadInputException(UNIQUE + ": \"" + text + "\" is not typed in any recording. Letter case counts.");
    }
}
