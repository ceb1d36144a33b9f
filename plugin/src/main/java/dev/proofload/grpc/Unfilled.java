package dev.proofload.grpc;

import dev.proofload.results.Finding;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JMeter leaves a variable or function that it does not know in the text, and a server may well accept that. */
public final class Unfilled {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([\\w.-]{1,100})([(}])");

    private Unfilled() {}

    /** The note names the first one, without its arguments, which may be secret. */
    public static Optional<Finding> in(String text, String place, String cure) {
        Matcher reference = REFERENCE.matcher(text);
        if (!text.contains("${") || !reference.find()) {
            return Optional.empty();
        }
        String shown = "${" + reference.group(1) + (reference.group(2).equals("(") ? "(...)}" : "}");
        return Optional.of(Finding.note(
                "grpc-unfilled-text", place + ": " + shown + " was not filled in, and was used as written. " + cure));
    }
}
