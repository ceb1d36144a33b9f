package dev.proofload.jmeter.samples;

import dev.proofload.results.Printable;
import dev.proofload.settings.Secrets;
import org.jspecify.annotations.Nullable;

/**
 * One user's text in one column of the results, masked and encoded. It mostly is that of the row before, and is then
 * worked out again only if a secret has been learnt since. For that user's thread.
 */
final class TextCell {
    private static final int LONGEST_KEPT = 512;

    private @Nullable String text;
    private long secretsVersion;
    private byte[] encoded = {};

    byte[] encode(@Nullable String given, Secrets secrets) {
        String next = given == null ? "" : given;
        long version = secrets.version();
        if (version == secretsVersion && next.equals(text)) {
            return encoded;
        }
        byte[] cell = CsvRow.encode(Printable.of(secrets.maskKnown(next)));
        if (next.length() <= LONGEST_KEPT) {
            text = next;
            secretsVersion = version;
            encoded = cell;
        }
        return cell;
    }
}
