package dev.proofload.cli.convert;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The options of {@code convert} for an OpenAPI file. */
final class OpenApiOptions {
    static final Set<String> NAMES = Set.of("--changes", "--tag", "--path", "--fetch-refs");

    @Option(names = "--changes", description = "For OpenAPI: includes POST, PUT, PATCH and DELETE, which change data.")
    boolean changes;

    @Option(
            names = "--tag",
            paramLabel = "TAG",
            description = "For OpenAPI: takes only operations with this tag. It may be repeated.")
    List<String> tags = new ArrayList<>();

    @Option(
            names = "--path",
            paramLabel = "PATH",
            description = "For OpenAPI: takes only this path and those under it. It may be repeated.")
    List<String> paths = new ArrayList<>();

    @Option(names = "--fetch-refs", description = "For OpenAPI: fetches the files that it refers to by http or https.")
    boolean fetchRefs;
}
