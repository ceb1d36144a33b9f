package dev.proofload.settings;

import java.util.Locale;

/** How a parameter is given in the environment. */
public final class EnvironmentNames {
    public static final String PREFIX = "PROOFLOAD_";

    /** The property that is false where a launcher has already applied the environment. */
    public static final String IS_READ = "proofload.environment";

    private EnvironmentNames() {}

    /** PROOFLOAD_THREAD_COUNT for threadCount. */
    public static String variableFor(String parameter) {
        return PREFIX
                + parameter
                        .replaceAll("([a-z0-9])([A-Z])", "$1_$2")
                        .replaceAll("\\W", "_")
                        .toUpperCase(Locale.ROOT);
    }
}
