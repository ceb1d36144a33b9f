package dev.proofload.cli.remote.controller;

import dev.proofload.atomicity.read.ParticipantsFile;
import dev.proofload.cli.remote.Session;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** The files that go to every engine, with those that they refer to. Filled on one thread, and then only read. */
final class Shipment {
    private static final Pattern IMPORT = Pattern.compile("\\bimport\\s+(?:public\\s+|weak\\s+)?[\"']([^\"']+)[\"']");

    private final Set<Path> files = new TreeSet<>();
    private final Set<Path> folders = new HashSet<>();
    private long bytes;

    /** A file's name on an engine: its full path here, without the root. */
    static String nameOf(Path path) {
        String full =
                FilenameUtils.separatorsToUnix(path.toAbsolutePath().normalize().toString());
        return StringUtils.stripStart(full.replaceFirst("^(\\w):", "$1"), "/");
    }

    /** The file or folder that this text names, if there is one. */
    static Optional<Path> find(Path folder, String text) {
        try {
            return Optional.of(folder.resolve(text.strip()).normalize())
                    .filter(path -> !text.isBlank() && Files.exists(path));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    Set<Path> files() {
        return Collections.unmodifiableSet(files);
    }

    boolean holds(Path path) {
        return files.contains(path) || folders.contains(path);
    }

    void addFile(Path file) {
        if (!Files.isRegularFile(file) || !files.add(file)) {
            return;
        }
        bytes += file.toFile().length();
        if (files.size() > Session.MOST_FILES || bytes > Session.MOST_BYTES) {
            throw new BadInputException("With " + file + ", the plan needs more than the " + Session.MOST_FILES
                    + " files or " + (Session.MOST_BYTES >> 20)
                    + " MB that are shipped to engines. Put large files on each"
                    + " engine, and name them there with its own -J.");
        }
        if (!Files.isReadable(file)) {
            throw new BadInputException("Cannot read " + file + ", which the engines need.");
        }
        if (file.toString().endsWith(".proto")) {
            addImports(file);
        }
    }

    /** A file, or all files under a folder whose names end so. */
    void addAll(Path path, String ending) {
        addFile(path);
        if (Files.isDirectory(path) && folders.add(path)) {
            try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                all.filter(file -> file.toString().endsWith(ending)).forEach(this::addFile);
            } catch (IOException | UncheckedIOException e) {
                throw new BadInputException("Cannot read the folder " + path + ", which the engines need: " + e, e);
            }
        }
    }

    void addParticipants(Path file) {
        addFile(file);
        ParticipantsFile.filesNamedIn(file, FieldValues.encoding())
                .forEach(name -> find(file.resolveSibling(""), name).ifPresent(named -> addAll(named, ".proto")));
    }

    /** An import is relative to a folder that holds the importing file, or to an import path, which is shipped whole. */
    private void addImports(Path proto) {
        String text;
        try {
            text = FieldValues.encoding().read(proto);
        } catch (BadInputException explainedByAnEngineThatReadsIt) {
            return;
        } catch (IOException e) {
            throw new BadInputException("Cannot read " + proto + ", which the engines need: " + e, e);
        }
        IMPORT.matcher(text).results().forEach(imported -> {
            for (Path root = proto.getParent(); root != null; root = root.getParent()) {
                find(root, imported.group(1)).ifPresent(this::addFile);
            }
        });
    }
}
