package dev.proofload.cli.options;

import dev.proofload.cli.run.GivenParameters;
import dev.proofload.settings.CommonParameters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options by which a command is given parameters. */
public class ParameterOptions {
    public @Option(
            names = "-J",
            paramLabel = "NAME=VALUE",
            hideParamSyntax = true,
            description =
                    "Sets a parameter, or a property of JMeter. The environment can too: PROOFLOAD_THREAD_COUNT sets threadCount.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "-q",
            paramLabel = "FILE",
            description = "Reads parameters from a properties file, which keeps passwords off the command line.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of files that have no byte order mark. The same as -Jencoding=NAME.")
    String encoding = "";

    /** Reads the files anew, which a pipe allows only once. */
    public GivenParameters given() {
        return given(System.getenv());
    }

    public GivenParameters given(Map<String, String> environment) {
        return GivenParameters.of(typed(), files, environment);
    }

    /** With the options that stand for a parameter. */
    Map<String, String> typed() {
        Map<String, String> typed = new LinkedHashMap<>(parameters);
        if (!encoding.isEmpty()) {
            typed.put(CommonParameters.ENCODING.parameter(), encoding);
        }
        return typed;
    }
}
