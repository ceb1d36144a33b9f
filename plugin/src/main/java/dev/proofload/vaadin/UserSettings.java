package dev.proofload.vaadin;

import java.net.URI;
import java.nio.file.Path;

/**
 * The address ends with the app's context path, if it has one. The seed decides every random choice. Files to upload
 * are relative to the folder.
 */
public record UserSettings(URI address, boolean loadImages, long seed, Path folder) {
    public UserSettings(URI address, boolean loadImages, long seed) {
        this(address, loadImages, seed, Path.of(""));
    }
}
