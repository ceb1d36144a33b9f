package dev.proofload.stores.read;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids of prepared transactions as text, in which a write's id can be looked for. */
final class TransactionIds {
    private static final String BASE64 = "((?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)";

    /** Format, global id and branch, as pgjdbc names an XA transaction to PostgreSQL. */
    private static final Pattern XA_GID = Pattern.compile("-?\\d+_" + BASE64 + "_" + BASE64);

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\uFFFD]");

    private TransactionIds() {}

    /** Transaction managers mix text with binary counters. */
    static String ofXid(byte[] global, byte[] branch) {
        String text = new String(global, StandardCharsets.UTF_8) + " " + new String(branch, StandardCharsets.UTF_8);
        return UNPRINTABLE.matcher(text).replaceAll("?").strip();
    }

    /** The gid stays in front: ROLLBACK PREPARED needs it, and one that was written by hand may only look encoded. */
    static String ofGid(String gid) {
        Matcher parts = XA_GID.matcher(gid);
        Base64.Decoder base64 = Base64.getDecoder();
        return parts.matches()
                ? gid + " (" + ofXid(base64.decode(parts.group(1)), base64.decode(parts.group(2))) + ")"
                : gid;
    }
}
