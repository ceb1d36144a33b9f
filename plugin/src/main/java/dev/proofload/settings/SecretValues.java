package dev.proofload.settings;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.lang3.StringUtils;

/**
 * A set of secrets, and the search for them in a text. A search costs about the same however many there are: a table of
 * their first characters rules out most places, and the sorted set decides the rest. Safe for any thread; never blocks.
 */
final class SecretValues {
    /** Anything shorter occurs by chance in ordinary text, where a mask would both garble it and give it away. */
    static final int SHORTEST = 4;

    private static final int LONGEST = 16_384;
    /** From this length on, a value or the start of one is unlikely to be part of another word. */
    private static final int DISTINCTIVE = 8;

    private static final int LONGEST_IN_BASE64 = 128;
    private static final int BYTES_PER_ENTRY = 100;
    private static final String CUT = "...";

    private final Set<String> values = ConcurrentHashMap.newKeySet();
    private final NavigableSet<String> spellings = new ConcurrentSkipListSet<>();
    private final AtomicIntegerArray starts;
    private final LongAdder bytes = new LongAdder();
    private volatile boolean empty = true;

    /** {@code tableBits} is a power of two, best well above the number of values. */
    SecretValues(int tableBits) {
        starts = new AtomicIntegerArray(tableBits / Integer.SIZE);
    }

    /** False when it was known. */
    boolean add(String secret) {
        String value = StringUtils.left(secret, LONGEST);
        if (values.contains(value)) {
            return false;
        }
        Unescaped unescaped = Unescaped.of(value);
        String plain = unescaped == null ? value : unescaped.text();
        addSpelling(plain);
        // Percent escapes, and a reply read in JMeter's default charset, show UTF-8 a byte at a time.
        addSpelling(bytewise(plain));
        if (unescaped != null) {
            addSpelling(new String(plain.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8));
            Unescaped encoded = Unescaped.of(bytewise(value));
            addSpelling(encoded == null ? value : encoded.text());
        }
        if (value.length() <= LONGEST_IN_BASE64) {
            String base64 = Base64.getEncoder().withoutPadding().encodeToString(value.getBytes(StandardCharsets.UTF_8));
            addSpelling(base64);
            addSpelling(base64.replace('+', ' '));
        }
        addSpelling(value);
        // Last, since another thread takes this to mean that all spellings are there.
        values.add(value);
        return true;
    }

    boolean isEmpty() {
        return empty;
    }

    boolean contains(String secret) {
        return values.contains(secret);
    }

    /** Roughly the memory that the values take. */
    long bytes() {
        return bytes.sum();
    }

    /** Sets the places in the text that a secret takes. */
    void find(String text, BitSet places) {
        if (empty) {
            return;
        }
        int window = 0;
        for (int at = 0; at < text.length(); at++) {
            window = slide(window, text.charAt(at));
            int slot = slot(window);
            if ((starts.get(slot / Integer.SIZE) & (1 << slot)) != 0 && at >= SHORTEST - 1) {
                int from = at - SHORTEST + 1;
                places.set(from, from + lengthAt(text, from));
            }
        }
    }

    private int lengthAt(String text, int from) {
        String start = text.substring(from, Math.min(text.length(), from + DISTINCTIVE + CUT.length()));
        if (start.length() > DISTINCTIVE && startsAny(start.substring(0, DISTINCTIVE))) {
            start = text.substring(from, Math.min(text.length(), from + LONGEST));
        }
        String found = longestStartOf(start);
        // A message may have been shortened in the middle of a secret.
        int cut = start.indexOf(CUT);
        if (cut >= Math.max(SHORTEST, found.length() + 1)
                && !(cut < DISTINCTIVE && isInWord(text, from - 1))
                && startsAny(start.substring(0, cut))) {
            return cut;
        }
        boolean word = found.length() < DISTINCTIVE && (StringUtils.isAlpha(found) || StringUtils.isNumeric(found));
        return word && (isInWord(text, from - 1) || isInWord(text, from + found.length())) ? 0 : found.length();
    }

    private boolean startsAny(String start) {
        return StringUtils.startsWith(spellings.ceiling(start), start);
    }

    /** Whatever the text starts with, its nearest neighbour below starts with too. */
    private String longestStartOf(String text) {
        String below = spellings.floor(text);
        while (below != null && !text.startsWith(below)) {
            below = spellings.floor(text.substring(0, StringUtils.indexOfDifference(text, below)));
        }
        return below == null ? "" : below;
    }

    private void addSpelling(String spelling) {
        if (spelling.length() < SHORTEST) {
            return;
        }
        int window = 0;
        for (int at = 0; at < SHORTEST; at++) {
            window = slide(window, spelling.charAt(at));
        }
        int slot = slot(window);
        starts.accumulateAndGet(slot / Integer.SIZE, 1 << slot, (bits, bit) -> bits | bit);
        empty = false;
        if (spellings.add(spelling)) {
            bytes.add(spelling.length() + BYTES_PER_ENTRY);
        }
    }

    private int slot(int window) {
        return ((window * 0x9E3779B1) >>> 12) & (starts.length() * Integer.SIZE - 1);
    }

    /** The low bytes of the last four characters. */
    private static int slide(int window, char next) {
        return (window << Byte.SIZE) | (next & 0xff);
    }

    private static boolean isInWord(String text, int at) {
        return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
    }

    private static String bytewise(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }
}
