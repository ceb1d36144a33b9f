package dev.proofload.distributed.engine;

import dev.proofload.distributed.Session;
import dev.proofload.settings.BadInputException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The files that a controller ships for one run. None lands outside the root, or outlasts the run. Thread-safe. */
final class ReceivedFiles {
    private final Path root;
    private final Set<Path> files = new HashSet<>();
    private long bytes;

    ReceivedFiles(Path root) {
        this.root = root;
    }

    Path root() {
        return root;
    }

    synchronized void append(String name, byte[] piece) {
        Path file = inside(name);
        files.add(file);
        bytes += piece.length;
        if (files.size() > Session.MOST_FILES || bytes > Session.MOST_BYTES) {
            throw new BadInputException("takes at most " + Session.MOST_FILES + " files and "
                    + (Session.MOST_BYTES >> 20) + " MB for a run");
        }
        create(file.resolveSibling(""));
        try {
            Files.write(file, piece, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    Path folder(String name) {
        return create(inside(name));
    }

    /** They may hold passwords and keys. What the plan itself wrote stays. */
    synchronized void delete() {
        files.forEach(file -> file.toFile().delete());
        files.clear();
        deleteIfEmpty(root.toFile());
    }

    private static void deleteIfEmpty(File folder) {
        File[] entries = Files.isSymbolicLink(folder.toPath()) ? null : folder.listFiles();
        if (entries != null) {
            Stream.of(entries).forEach(ReceivedFiles::deleteIfEmpty);
            folder.delete();
        }
    }

    private Path inside(String name) {
        Path path = root.resolve(name).normalize();
        if (!path.startsWith(root)) {
            throw new BadInputException("refuses \"" + name + "\", which would be outside the run's folder");
        }
        return path;
    }

    private Path create(Path folder) {
        try {
            if (root.toFile().mkdir()) {
                // For the owner alone, where the file system can say so.
                root.toFile().setExecutable(false, false);
                root.toFile().setExecutable(true, true);
            }
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw cannotWrite(folder, e);
        }
    }

    private static BadInputException cannotWrite(Path path, IOException cause) {
        return new BadInputException("cannot write " + path + " (" + cause + ")");
    }
}
