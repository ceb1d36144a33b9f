package dev.proofload.settings;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** For a text that may or may not name a file. */
public final class ExistingPath {
    private ExistingPath() {}

    /** The file or folder that this text names, if there is one. */
    public static Optional<Path> find(Path folder, String text) {
        try {
            return Optional.of(folder.resolve(text.strip()).normalize())
                    .filter(path -> !text.isBlank() && Files.exists(path));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
