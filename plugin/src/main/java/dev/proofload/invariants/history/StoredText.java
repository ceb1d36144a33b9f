package dev.proofload.invariants.history;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.commons.lang3.StringUtils;

/**
 * How a history holds keys and values. One that is long or has a secret in it is stored as what may be shown, then # and
 * a digest of the whole. Texts are compared by digest, so masking makes no two equal, and parts no two that are: a secret
 * may be learnt between its write and its read. For one thread.
 */
public final class StoredText {
    private static final int LONGEST = 200;
    private static final int SHOWN = 60;
    private static final int DIGITS = 32;

    private final byte[] salt;
    private final MessageDigest sha256;

    /** 128 bits, so that no two of a run's texts share one. */
    public record Digest(long high, long low) {
        @Override
        public String toString() {
            return HexFormat.of().toHexDigits(high) + HexFormat.of().toHexDigits(low);
        }
    }

    public StoredText(String run) {
        salt = run.getBytes(StandardCharsets.UTF_8);
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** The stored form of a text, given that text with its secrets masked. */
    public static String of(String run, String text, String masked) {
        if (text.length() <= LONGEST && masked.equals(text) && !hasDigest(text)) {
            return text;
        }
        return StringUtils.abbreviate(masked, SHOWN) + "#" + new StoredText(run).compute(text);
    }

    public static boolean hasDigest(String stored) {
        int mark = stored.length() - DIGITS - 1;
        return mark >= 0
                && stored.charAt(mark) == '#'
                && stored.chars().skip(mark + 1L).allMatch(HexFormat::isHexDigit);
    }

    /** With just enough of a digest to tell two masked texts apart. */
    public static String shown(String stored) {
        return hasDigest(stored) ? stored.substring(0, stored.length() - DIGITS + 6) : stored;
    }

    public Digest digest(String stored) {
        if (!hasDigest(stored)) {
            return compute(stored);
        }
        int end = stored.length();
        return new Digest(
                HexFormat.fromHexDigitsToLong(stored, end - DIGITS, end - DIGITS / 2),
                HexFormat.fromHexDigitsToLong(stored, end - DIGITS / 2, end));
    }

    private Digest compute(String text) {
        sha256.update(salt);
        ByteBuffer bytes = ByteBuffer.wrap(sha256.digest(text.getBytes(StandardCharsets.UTF_8)));
        return new Digest(bytes.getLong(), bytes.getLong());
    }
}
