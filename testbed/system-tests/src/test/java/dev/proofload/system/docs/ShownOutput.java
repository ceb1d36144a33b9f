package dev.proofload.system.docs;

import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Holds the output that a page shows against a console. Spacing, ids, times and numbers other than 0 may differ, and "…" is any text. */
final class ShownOutput {
    private ShownOutput() {}

    /** The first piece that the console lacks, or has in another order. */
    static Optional<String> firstMissing(String shown, String console) {
        String rest = console.lines().map(ShownOutput::stable).collect(Collectors.joining(" "));
        for (String piece : shown.split("[\n…]")) {
            String wanted = stable(piece);
            if (!rest.contains(wanted)) {
                return Optional.of(piece);
            }
            rest = rest.substring(rest.indexOf(wanted) + wanted.length());
        }
        return Optional.empty();
    }

    private static String stable(String text) {
        return StringUtils.normalizeSpace(text)
                .replaceAll("\\b(?!0(?!\\w|[.,]\\d| m?s\\b))\\w*\\d(?:[.,]?\\w)*(?: (?:µs|ms|s|min|[KMG]B)\\b)?", "#")
                .replaceAll("# (\\w+?)s\\b", "# $1");
    }
}
