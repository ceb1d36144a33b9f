package dev.proofload.monitor.profile;

import dev.proofload.concurrent.Daemons;
import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.results.Span;
import dev.proofload.run.LoadContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/**
 * Fetches a Go program's profiles during the measured load, saves them, and has {@code go tool pprof} add them up. A
 * run's length is not known beforehand, so CPU is profiled in short pieces, thinned out as they grow many. A thread of
 * its own fetches; the engine's thread reads the pieces once that has ended.
 */
final class GoProfile implements Profiler {
    private static final int PIECE_SECONDS = 2;
    private static final int MOST_PIECES = 64;
    private static final Duration TIMEOUT = Duration.ofSeconds(PIECE_SECONDS + 10);
    /** Recent versions of Go compile pprof on its first use. */
    private static final Duration TOOL_TIMEOUT = Duration.ofMinutes(4);

    private static final Pattern ROW = Pattern.compile(
            "(?m)^ *(-?[\\d.e+]+)[a-zA-Z]* +\\S+% +\\S+% +(-?[\\d.e+]+)[a-zA-Z]* +\\S+% +(.+?)(?: \\((?:partial-)?inline\\))?\\r?$");

    private final LoadContext run;
    private final Fetcher fetcher;
    private final URI base;
    private final Path folder;
    private final List<Path> pieces = new ArrayList<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final CompletableFuture<Optional<IOException>> fetched = new CompletableFuture<>();

    GoProfile(LoadContext run, Fetcher fetcher, URI base, Path folder) {
        this.run = run;
        this.fetcher = fetcher;
        this.base = base;
        this.folder = folder;
    }

    @Override
    public void start() throws IOException {
        Files.createDirectories(folder);
        save("allocs", "allocs-before");
        Daemons.named("pprof")
                .newThread(() -> {
                    try {
                        fetched.complete(fetchPieces());
                    } catch (RuntimeException e) {
                        fetched.complete(Optional.of(new IOException(e)));
                    }
                })
                .start();
    }

    @Override
    public Map<Costs.Kind, Costs> finish(Span measured) throws IOException {
        close();
        Optional<IOException> failure = fetched.join();
        if (pieces.isEmpty()) {
            throw failure.orElseGet(() -> new IOException("the measured load was too short"));
        }
        Path after = save("allocs", "allocs-after");
        try {
            return Map.of(
                    Costs.Kind.CPU,
                    top(List.of("-unit=ns"), pieces),
                    Costs.Kind.ALLOCATION,
                    top(
                            List.of("-unit=B", "-sample_index=alloc_space", "-base=" + file("allocs-before")),
                            List.of(after)));
        } catch (IOException e) {
            throw new IOException(
                    "it is saved in " + folder + ", but reading it takes Go on the PATH: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        ended.complete(true);
    }

    /** The rows of {@code pprof -top}, which must all be in one unit. */
    static Costs parse(String top) {
        Costs costs = new Costs();
        ROW.matcher(top)
                .results()
                .forEach(row -> costs.addFunction(
                        row.group(3), Double.parseDouble(row.group(1)), Double.parseDouble(row.group(2))));
        return costs;
    }

    /** Gives the last failure. A target that is busy or restarts may answer again later. */
    private Optional<IOException> fetchPieces() {
        boolean warmedUp = !run.recorder().warmUp().isZero();
        while (!ended.isDone()
                && (run.recorder().users() == 0 || !run.recorder().warmUp().isZero())) {
            pause(100);
        }
        Optional<IOException> failure = Optional.empty();
        long turns = 1;
        for (int number = 1; !ended.isDone(); number++) {
            try {
                if (number == 1 && warmedUp) {
                    save("allocs", "allocs-before");
                }
                pieces.add(save("profile?seconds=" + PIECE_SECONDS, "cpu-" + number));
                if (pieces.size() == MOST_PIECES) {
                    turns *= 2;
                    for (int index = MOST_PIECES - 2; index >= 0; index -= 2) {
                        Files.delete(pieces.remove(index));
                    }
                }
            } catch (IOException e) {
                failure = Optional.of(e);
                pause(PIECE_SECONDS * 1000L);
            }
            pause((turns - 1) * PIECE_SECONDS * 1000);
        }
        return failure;
    }

    private void pause(long millis) {
        ended.copy().completeOnTimeout(false, millis, TimeUnit.MILLISECONDS).join();
    }

    private Path save(String profile, String name) throws IOException {
        return Files.write(file(name), fetcher.get(base.resolve(profile), TIMEOUT));
    }

    private Path file(String name) {
        return folder.resolve(name + ".pb.gz");
    }

    private static Costs top(List<String> options, List<Path> files) throws IOException {
        List<String> command = new ArrayList<>(
                List.of("go", "tool", "pprof", "-top", "-symbolize=none", "-nodecount=0", "-nodefraction=0"));
        command.addAll(options);
        files.forEach(file -> command.add(file.toString()));
        ProcessBuilder builder = new ProcessBuilder(command);
        // Otherwise a go.mod in the working folder could make Go download another version of itself.
        builder.environment().put("GOTOOLCHAIN", "local");
        return parse(Tool.output(builder, TOOL_TIMEOUT));
    }
}
