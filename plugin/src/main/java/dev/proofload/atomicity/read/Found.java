package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Holding;
import dev.proofload.atomicity.check.LongTable;
import dev.proofload.atomicity.check.Reading;
import dev.proofload.atomicity.check.Write;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The entries of one reply, indexed so that a million fit in about 50 MB. One thread fills it, then any may read it. */
final class Found {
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
    static String canonical(String text) {
        String value = text.strip();
        if (value.length() > LONGEST_VALUE) {
            return value.substring(0, LONGEST_VALUE) + "... #" + Long.toHexString(LongTable.hash(value));
        }
        return StringUtils.containsAny(value, '.', 'e', 'E')
                        && NUMBER.matcher(value).matches()
                ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                : value;
    }

    /** A look-up's entries have the empty key. */
    void add(String key, String value, boolean prepared) {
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

    List<String> transactions() {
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

    long size() {
        return size;
    }

    boolean fillsTheHeap() {
        return entries.bytes() + values.length() >= MOST_BYTES;
    }

    boolean saysMore() {
        return more || announcedSize > size;
    }

    /** @param expected empty for presence only */
    Reading about(Write write, Query query, String expected, long started, long ended) {
        String key = query.mode() == Query.Mode.LOOK_UP ? "" : query.key().fillOrEmpty(write);
        long entry;
        String other = null;
        if (query.byWords()) {
            entry = write.value().isEmpty() ? 0 : entry(write.value());
            if (entry == 0 && !key.isEmpty()) {
                entry = entry(key);
                other = expected.isEmpty() ? null : "an entry without it";
            } else if ((entry & COPIES) > 1 && !key.isEmpty() && entry(key) != 0) {
                // Other writes may have the same value.
                entry = entry(key);
            }
        } else {
            entry = entry(key);
            other = expected.isEmpty() || valueOf(entry).equals(canonical(expected))
                    ? null
                    : '"' + valueOf(entry) + '"';
        }
        if (entry == 0 || (entry & PREPARED) != 0) {
            return new Reading(entry == 0 ? Holding.ABSENT : Holding.PREPARED, "", started, ended);
        } else if (other != null) {
            return new Reading(Holding.DIVERGENT, "expected \"" + expected + "\", found " + other, started, ended);
        }
        return (entry & COPIES) > 1
                ? new Reading(Holding.DUPLICATE, (entry & COPIES) + " times", started, ended)
                : new Reading(Holding.PRESENT, "", started, ended);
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
