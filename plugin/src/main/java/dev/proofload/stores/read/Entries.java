package dev.proofload.stores.read;

import dev.proofload.stores.LongTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The entries of one reply, indexed so that a million fit in about 50 MB. One thread fills it, then any may read it. */
public final class Entries {
    static final String TOO_LARGE =
            "the listing does not fit in memory. If it has an end, raise --heap, or look writes up by {id}";

    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,39})(\\.\\d{1,40})?([eE][+-]?\\d{1,2})?");
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 4;
    private static final int LONGEST_VALUE = 200;
    private static final long COPIES = 0x7f;
    private static final long PREPARED = 0x80;

    /** From the low bits up: copies, prepared, the value's length (8 bits), then its offset or the list's number. */
    private final LongTable entries = new LongTable();

    private final StringBuilder values = new StringBuilder();
    private final List<String> transactions = new ArrayList<>();
    private long size;
    private long announcedSize;
    private boolean more;

    /** The same for 15.50 and 15.5, or 1.0E3 and 1000, since stores keep numbers in their own way. */
    public static String canonical(String text) {
        String value = text.strip();
        if (value.length() > LONGEST_VALUE) {
            return value.substring(0, LONGEST_VALUE) + "... #" + Long.toHexString(LongTable.hash(value));
        }
        return StringUtils.containsAny(value, '.', 'e', 'E')
                        && NUMBER.matcher(value).matches()
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : value;
    }

    /** Whether the text has the word, and not as a part of a longer one: "tx-12" does not name 1. */
    public static boolean names(String text, String word) {
        for (int at = text.indexOf(word); at >= 0 && !word.isEmpty(); at = text.indexOf(word, at + 1)) {
            if (!joins(text, at) && !joins(text, at + word.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean joins(String text, int index) {
        return index > 0
                && index < text.length()
                && Character.isLetterOrDigit(text.charAt(index))
                && Character.isLetterOrDigit(text.charAt(index - 1));
    }

    /** A look-up's entries have the empty key. */
    public void add(String key, String value, boolean prepared) {
        long hash = LongTable.hash(canonical(key));
        long known = entries.get(hash);
        String held = canonical(value);
        if (known != 0 && !held.equals(valueOf(known))) {
            held = StringUtils.left(valueOf(known) + " and " + held, LONGEST_VALUE);
        }
        long place = ((long) values.length() << 16) | ((long) held.length() << 8);
        values.append(held);
        entries.put(hash, place | oneMore(known) | (known & PREPARED) | (prepared ? PREPARED : 0));
    }

    /** An entry of unknown shape. A word is repeated only when two entries of the same list have it. */
    void addWords(Set<String> words, int list, boolean prepared) {
        for (String word : words) {
            long hash = LongTable.hash(word);
            long known = entries.get(hash);
            if (known == 0 || known >>> 16 == list) {
                entries.put(hash, ((long) list << 16) | oneMore(known) | (prepared ? PREPARED : 0));
            }
        }
    }

    void addTransaction(String id) {
        transactions.add(id);
    }

    public List<String> transactions() {
        return transactions;
    }

    void countEntries(long count) {
        size += count;
    }

    void announceSize(long total) {
        announcedSize = Math.max(announcedSize, total);
    }

    void announceMore(boolean announced) {
        more = announced;
    }

    public long size() {
        return size;
    }

    boolean fillsTheHeap() {
        return entries.bytes() + values.length() >= MOST_BYTES;
    }

    public boolean saysMore() {
        return more || announcedSize > size;
    }

    public int copies(String key) {
        return (int) (entry(key) & COPIES);
    }

    public boolean isPrepared(String key) {
        return (entry(key) & PREPARED) != 0;
    }

    /** Not for an entry of words. Copies that differ are joined. */
    public String value(String key) {
        return valueOf(entry(key));
    }

    private long entry(String key) {
        return entries.get(LongTable.hash(canonical(key)));
    }

    private String valueOf(long entry) {
        int from = (int) (entry >>> 16);
        return values.substring(from, from + (int) ((entry >>> 8) & 0xff));
    }

    private static long oneMore(long entry) {
        return Math.min(COPIES, (entry & COPIES) + 1);
    }
}
