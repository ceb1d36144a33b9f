package dev.proofload.vaadin.browser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that a script of Vaadin's bundle, or a style sheet, names. References are relative to it.
 *
 * @param always those that a browser loads with it
 * @param onDemand those that it loads once the server names their key
 */
public record Imports(List<String> always, Map<String, List<String>> onDemand) {
    private static final Pattern IN_SCRIPT = Pattern.compile(
            "(?:from ?|import ?(?<lazy>\\()?)[\"'`](?<file>\\./[\\w./@-]+\\.js)[\"'`]|=== ?[\"'`](?<key>\\p{XDigit}{64})[\"'`]");
    private static final Pattern IN_STYLE = Pattern.compile("@import\\s*(?:url\\(\\s*)?[\"']?([^\"'\\s);]+)");

    /** Of the imports that are calls, Vaadin's client makes these on every page. */
    private static final Pattern OF_EVERY_PAGE =
            Pattern.compile("\\./(FlowBootstrap|FlowClient|ApplicationConnection|generated-flow-imports)\\b.*");

    public static Imports ofStyle(String text) {
        return new Imports(
                IN_STYLE.matcher(text).results().map(found -> found.group(1)).toList(), Map.of());
    }

    /** A chunk's import follows the comparison with its keys. */
    public static Imports ofScript(String text) {
        List<String> always = new ArrayList<>();
        Map<String, List<String>> onDemand = new HashMap<>();
        List<String> keys = new ArrayList<>();
        for (Matcher found = IN_SCRIPT.matcher(text); found.find(); ) {
            String file = found.group("file");
            if (file == null) {
                keys.add(found.group("key"));
            } else if (found.group("lazy") == null
                    || OF_EVERY_PAGE.matcher(file).matches()) {
                always.add(file);
            } else {
                keys.forEach(key -> onDemand.computeIfAbsent(key, absent -> new ArrayList<>())
                        .add(file));
                keys.clear();
            }
        }
        return new Imports(List.copyOf(always), Map.copyOf(onDemand));
    }
}
