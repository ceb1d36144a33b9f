package dev.proofload.distributed.controller;

import dev.proofload.distributed.Session;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** The files that go to every engine. Filled on one thread, and then only read. */
final class FileBundle {
    private final Set<Path> files = new TreeSet<>();
    private final Set<Path> folders = new HashSet<>();
    private long bytes;

    /** A file's name on an engine: its full path here, without the root. */
    static String nameOf(Path path) {
        String full =
                FilenameUtils.separatorsToUnix(path.toAbsolutePath().normalize().toString());
        return StringUtils.stripStart(full.replaceFirst("^(\\w):", "$1"), "/");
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
    }

    /** A file, or all files under a folder. */
    void addAll(Path path) {
        try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            all.forEach(this::add);
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException("Cannot read " + path + ", which the engines need: " + e, e);
        }
    }

    /** A folder only becomes known, so that a path to it is moved. Its files are added one by one. */
    void add(Path path) {
        if (Files.isDirectory(path)) {
            folders.add(path);
        }
        addFile(path);
    }
}
