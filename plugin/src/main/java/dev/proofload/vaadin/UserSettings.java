package dev.proofload.vaadin;

import java.net.URI;

/** The address ends with the app's context path, if it has one. The seed decides every random choice. */
public record UserSettings(URI address, boolean loadImages, long seed) {}
