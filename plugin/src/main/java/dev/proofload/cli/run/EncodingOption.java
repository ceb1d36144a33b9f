package dev.proofload.cli.run;

import dev.proofload.settings.Encoding;
import picocli.CommandLine.Option;

/** The parameter {@code encoding}, for the commands that read files but take no other parameters. */
public final class EncodingOption {
    @Option(
            names = {"--encoding", "-Jencoding"},
            paramLabel = "NAME",
            defaultValue = "${env:PROOFLOAD_ENCODING:-UTF-8}",
            description = "The encoding of files that have no byte order mark, such as windows-1252. By default UTF-8.")
    String name = "";

    public Encoding get() {
        return new Encoding(name);
    }
}
