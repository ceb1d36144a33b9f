package dev.proofload.vaadin;

import java.util.regex.Pattern;

/** What the ways into and out of an app are called, in a caption or a route. */
public final class LoginWords {
    public static final Pattern IN = Pattern.compile("(?i)\\b(log|sign)[ _-]?(in|on)");
    public static final Pattern OUT = Pattern.compile("(?i)\\b(log|sign)[ _-]?(out|off)\\b");

    private LoginWords() {}
}
