package dev.proofload.results.storage;

import dev.proofload.results.Finding;
import dev.proofload.results.RunInfo;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The folder that holds one run's files. No run ever writes into another's. */
public record RunFolder(Path path) {
    public static final int FORMAT = 1;

    private static final String LATEST = "latest";
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT);

    private record Stored(int format, RunInfo run) {}

    public RunFolder {
        path = path.toAbsolutePath().normalize();
    }

    /** Makes a fresh folder named after the plan and the time, and points {@code base/latest} at it. */
    public static RunFolder createUnder(Path base, String plan) throws IOException {
        Files.createDirectories(base);
        String name = StringUtils.left(plan.replaceAll("[^A-Za-z0-9._-]+", "-"), 60) + "-"
                + STAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
        for (int attempt = 1; ; attempt++) {
            Path folder = base.resolve(attempt == 1 ? name : name + "-" + attempt);
            if (folder.toFile().mkdir()) {
                pointLatestAt(folder);
                return new RunFolder(folder);
            }
            if (!Files.exists(folder)) {
                throw new IOException("cannot create " + folder);
            }
        }
    }

    public boolean holdsRun() {
        return Stream.of(runInfo(), intervals(), jtl(), summary(), junit(), markdown(), html())
                .anyMatch(Files::exists);
    }

    /** Takes the folder for a new run. Of two runs that try at once, one is refused. */
    public void claim() throws IOException {
        Files.createDirectories(path);
        if (holdsRun()) {
            throw new FileAlreadyExistsException(path.toString(), null, "it holds an earlier run");
        }
        Files.createFile(runInfo());
    }

    public void write(RunInfo info) throws IOException {
        StoredJson.MAPPER.writerWithDefaultPrettyPrinter().writeValue(runInfo().toFile(), new Stored(FORMAT, info));
    }

    public RunInfo readInfo() throws IOException {
        Stored stored = StoredJson.MAPPER.readValue(runInfo().toFile(), Stored.class);
        if (stored.format() > FORMAT) {
            throw new IOException(path + " has format " + stored.format() + ", which needs a newer Proofload");
        }
        return stored.run();
    }

    public Path runInfo() {
        return path.resolve("run.json");
    }

    public Path intervals() {
        return path.resolve("intervals.jsonl.gz");
    }

    public Path jtl() {
        return path.resolve("results.jtl");
    }

    public Path summary() {
        return path.resolve("summary.json");
    }

    public Path junit() {
        return path.resolve("junit.xml");
    }

    public Path markdown() {
        return path.resolve("report.md");
    }

    public Path html() {
        return path.resolve("report.html");
    }

    /** Where a controller keeps its copy of an engine's file. Engines count from 0. */
    public Path ofEngine(int engine, String name) {
        return path.resolve("engine-" + (engine + 1) + "-" + name);
    }

    /** The run's own file of this name, or its engines'. */
    public List<Path> filesNamed(String name) throws IOException {
        Pattern names = Pattern.compile("(engine-\\d+-)?" + Pattern.quote(name));
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file ->
                            names.matcher(String.valueOf(file.getFileName())).matches())
                    .sorted()
                    .toList();
        }
    }

    private static void pointLatestAt(Path folder) throws IOException {
        Path link = folder.resolveSibling("." + folder.getFileName());
        try {
            Files.createSymbolicLink(link, folder.getFileName());
            Files.move(link, folder.resolveSibling(LATEST), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | UnsupportedOperationException e) {
            // Windows lets few users make links.
            Files.deleteIfExists(link);
            Files.writeString(folder.resolveSibling(LATEST + ".txt"), folder + "\n");
        }
    }

    public static Finding cannotWrite(Path path, IOException cause) {
        return Finding.inconclusive("cannot-write", "Cannot write to " + path + ": " + cause.getMessage() + ".");
    }
}
