package dev.proofload.services;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A service's {@code --name=value} arguments. Read them all while starting, on that thread: any other is refused. */
public final class Options {
    private final Map<String, String> values = new HashMap<>();
    private final Set<String> read = new TreeSet<>();

    Options(List<String> arguments) {
        for (String argument : arguments) {
            int equals = argument.indexOf('=');
            if (!argument.startsWith("--") || equals < 0) {
                throw new IllegalArgumentException("found " + argument + ", expected --name=value");
            }
            values.put(argument.substring(2, equals), argument.substring(equals + 1));
        }
    }

    public String text(String name, String fallback) {
        read.add(name);
        return values.getOrDefault(name, fallback);
    }

    /** A whole number, 0 or more. */
    public int number(String name, int fallback) {
        String text = text(name, String.valueOf(fallback));
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("--" + name + " is " + text + ", expected a whole number");
        }
        return Integer.parseInt(text);
    }

    void refuseUnread() {
        for (String name : values.keySet()) {
            if (!read.contains(name)) {
                throw new IllegalArgumentException("there is no option --" + name + "; the options are " + read);
            }
        }
    }
}
