package dev.proofload.settings;

import dev.proofload.settings.SecretNames.Kind;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Values that must not be shown. Those given as settings or found in the plan are kept for good; of those that users meet
 * on their way, only the latest are. Safe for any thread.
 */
public final class Secrets {
    public static final String MASK = "****";

    private static final int SMALL_TABLE_BITS = 1 << 12;
    private static final int LARGE_TABLE_BITS = 1 << 19;
    private static final int MOST_BYTES_PER_SET = 1 << 19;
    /** Enough for a long token that begins inside an excerpt. */
    static final int READ_BEYOND_EXCERPT = 1 << 15;

    private static final SecretValues NONE = new SecretValues(Integer.SIZE);

    private final SecretValues given = new SecretValues(SMALL_TABLE_BITS);
    private final SecretValues lasting = new SecretValues(SMALL_TABLE_BITS);
    private final AtomicLong version = new AtomicLong();
    private volatile Latest latest = new Latest(NONE, NONE, 0);
    private volatile String ordinaryText = "";
    private volatile @Nullable Users users;

    /** Leads to the secrets of the user whose thread is calling, if it is a user's. */
    public interface Users {
        /** Learns what has come into that user's hands since it last looked. */
        void catchUp();

        @Nullable
        HeldSecrets held();
    }

    /** When the newer set is full it becomes the older, and the older is forgotten. */
    private record Latest(SecretValues newer, SecretValues older, long number) {
        long timesForgotten() {
            return Math.max(0, number - 2);
        }
    }

    /** Whether the name makes any value a secret. */
    public static boolean isSecretName(String name) {
        return SecretNames.kindOf(name) == Kind.SECRET;
    }

    /** Whether the name makes this value a secret. */
    public static boolean isSecret(String name, String value) {
        return SecretNames.kindOf(name).hides(value);
    }

    /** Whether the name makes some values secrets, as {@code sessionId} and {@code auth} do long ones. */
    public static boolean maySignifySecret(String name) {
        Kind kind = SecretNames.kindOf(name);
        return kind == Kind.SECRET || kind == Kind.SECRET_IF_LONG;
    }

    /** Also covers the secret as it is spelt in a URL, a form, JSON, HTML and Base64, and the bare token of a bearer. */
    public void add(String secret) {
        new SecretParts(value -> keep(given, value)).secret(secret);
    }

    /** Adds a setting's value if its name is a secret's, and the secrets that are named inside it. */
    public void add(String name, String value) {
        new SecretParts(part -> keep(given, part)).setting(name, value);
    }

    /**
     * Text that reports show in any case, such as the samplers' names. What is learnt from then on is not masked if it
     * is part of this text: hiding the "admin" of "admin page" would give a password away, and part a label from its limits.
     */
    public synchronized void addOrdinaryText(String text) {
        ordinaryText = ordinaryText.contains(text) ? ordinaryText : ordinaryText + "\n" + text;
    }

    /** Takes secrets that are few and do not change, such as those written in the plan. */
    public SecretParts learnForGood() {
        return new SecretParts(value -> {
            if (!ordinaryText.contains(value)) {
                keep(lasting, value);
            }
        });
    }

    /** Takes secrets that come and go. */
    public SecretParts learn() {
        return new SecretParts(this::learn);
    }

    public void follow(Users ofRun) {
        users = ofRun;
    }

    /** Rises whenever learnt values are forgotten. Whoever keeps unmasked text should mask it before this rises twice. */
    public long turnover() {
        return latest.number();
    }

    /** Rises with each secret that is learnt. While it stays the same, a text that was masked need not be masked again. */
    public long version() {
        return version.get();
    }

    /** Masks every secret that is known, and every value that the text itself names as one. */
    public String mask(String text) {
        Users followed = users;
        if (followed != null) {
            followed.catchUp();
        }
        return maskKnown(text);
    }

    /** A named value as it may be shown. */
    public String mask(String name, String value) {
        return SecretNames.kindOf(name).hides(value) ? MASK : maskKnown(value);
    }

    /** As {@link #mask(String)}, but cheap enough for every sample, since it does not look for new secrets first. */
    public String maskKnown(String text) {
        if (text.length() < SecretValues.SHORTEST) {
            return text;
        }
        return mask(text, false);
    }

    /** Masks only what was given to {@link #add}. This is for text that the plan goes on to read, which must stay usable. */
    public String maskGiven(String text) {
        return given.isEmpty() ? text : mask(text, true);
    }

    /** The start of a text of any size, on one line. It is masked before it is cut, since half a secret looks like none. */
    public String excerpt(String text, int length) {
        String start = mask(StringUtils.left(text, length + READ_BEYOND_EXCERPT));
        return StringUtils.abbreviate(StringUtils.normalizeSpace(StringUtils.left(start, 10 * length)), length);
    }

    /** A limit as it finds its samples, whose label is masked. */
    public String maskLimit(String limit) {
        int labelEnd = Math.max(0, limit.lastIndexOf(':'));
        String label = limit.substring(0, labelEnd).replace("\\;", ";");
        String masked = maskKnown(label);
        return masked.equals(label) ? limit : masked.replace(";", "\\;") + limit.substring(labelEnd);
    }

    /** False when the value is ordinary text. */
    boolean learn(String value) {
        if (ordinaryText.contains(value)) {
            return false;
        }
        addToLatest(value);
        return true;
    }

    /** A script may add a token in every loop. */
    private void keep(SecretValues values, String value) {
        if (values.bytes() < MOST_BYTES_PER_SET) {
            addTo(values, value);
            return;
        }
        addToLatest(value);
        HeldSecrets held = held();
        if (held != null) {
            held.values().add(value);
        }
    }

    private void addToLatest(String value) {
        Latest sets = latest;
        boolean full = sets.number() == 0 || sets.newer().bytes() >= MOST_BYTES_PER_SET;
        addTo((full ? turnOver(sets.number()) : sets).newer(), value);
    }

    private void addTo(SecretValues values, String value) {
        if (values.add(value)) {
            version.incrementAndGet();
        }
    }

    private synchronized Latest turnOver(long full) {
        Latest sets = latest;
        if (sets.number() == full) {
            sets = new Latest(new SecretValues(LARGE_TABLE_BITS), sets.newer(), full + 1);
            latest = sets;
        }
        return sets;
    }

    private @Nullable HeldSecrets held() {
        Users followed = users;
        return followed == null ? null : followed.held();
    }

    private String mask(String text, boolean onlyGiven) {
        BitSet places = new BitSet(0);
        find(text, onlyGiven, places);
        Unescaped unescaped = Unescaped.of(text);
        if (unescaped != null) {
            BitSet hidden = new BitSet(0);
            find(unescaped.text(), onlyGiven, hidden);
            unescaped.trace(hidden, places);
        }
        if (places.isEmpty()) {
            return text;
        }
        StringBuilder masked = new StringBuilder();
        int shownFrom = 0;
        for (int at = places.nextSetBit(0); at >= 0; at = places.nextSetBit(shownFrom)) {
            masked.append(text, shownFrom, at).append(MASK);
            shownFrom = places.nextClearBit(at);
        }
        return masked.append(text, shownFrom, text.length()).toString();
    }

    private void find(String text, boolean onlyGiven, BitSet places) {
        given.find(text, places);
        if (onlyGiven) {
            return;
        }
        lasting.find(text, places);
        Latest sets = latest;
        sets.newer().find(text, places);
        sets.older().find(text, places);
        HeldSecrets held = sets.timesForgotten() > 0 ? held() : null;
        if (held != null) {
            held.values().find(text, places);
        }
        NamedSecrets.find(text, places::set);
        StructuredSecrets.find(text, places::set);
    }
}
