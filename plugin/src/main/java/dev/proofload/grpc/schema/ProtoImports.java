package dev.proofload.grpc.schema;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.ExistingPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that reading a schema takes, without compiling it. For one thread. */
public final class ProtoImports {
    private static final Pattern IMPORT = Pattern.compile("\\bimport\\s+(?:public\\s+|weak\\s+)?[\"']([^\"']+)[\"']");

    private final Encoding encoding;
    private final Consumer<Path> found;
    private final Set<Path> seen = new HashSet<>();

    public ProtoImports(Encoding encoding, Consumer<Path> found) {
        this.encoding = encoding;
        this.found = found;
    }

    /** The path itself, every .proto file under it, and those that they import. */
    public void findFrom(Path path) {
        if (!Files.isDirectory(path)) {
            addFile(path);
            return;
        }
        found.accept(path);
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            all.filter(file -> file.toString().endsWith(".proto")).forEach(this::addFile);
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException("Cannot read the folder " + path + ", which the plan needs: " + e, e);
        }
    }

    /** An import is relative to a folder that holds the importing file, or to an import path, which is found whole. */
    private void addFile(Path file) {
        if (!Files.isRegularFile(file) || !seen.add(file)) {
            return;
        }
        found.accept(file);
        String text;
        try {
            text = file.toString().endsWith(".proto") ? encoding.read(file) : "";
        } catch (BadInputException explainedWhenItIsCompiled) {
            return;
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + file + ", which the plan needs: " + e, e);
        }
        IMPORT.matcher(text).results().forEach(imported -> {
            for (Path root = file.getParent(); root != null; root = root.getParent()) {
                ExistingPath.find(root, imported.group(1)).ifPresent(this::addFile);
            }
        });
    }
}
