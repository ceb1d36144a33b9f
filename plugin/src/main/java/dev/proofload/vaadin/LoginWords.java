package dev.proofload.vaadin;

import java.util.regex.Pattern;

/** What the ways into and out of an app are called, in a caption or a route. */
public final class LoginWords {
    /** Also inside an id such as btnLogout, but not in "Catalog offers". */
    private static final String WORD_START = "(?:(?<!\\p{L})|(?=\\p{Lu}))";

    public static final Pattern IN = Pattern.compile(WORD_START + "(?i:log|sign)[ _-]?(?i:in|on)");
    public static final Pattern OUT = Pattern.compile(WORD_START + "(?i:log|sign)[ _-]?(?i:out|off)(?!\\p{Ll})");

    private LoginWords() {}
}
