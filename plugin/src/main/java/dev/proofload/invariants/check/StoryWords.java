package dev.proofload.invariants.check;

import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText;
import dev.proofload.results.Numbers;
import dev.proofload.results.Printable;
import java.math.BigDecimal;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How stories spell keys, values, amounts and times. */
final class StoryWords {
    private static final int LONGEST = 80;

    private StoryWords() {}

    static String key(String key) {
        return key.isEmpty() ? "the key" : "key " + value(key);
    }

    static String value(@Nullable String stored) {
        return stored == null ? "nothing" : "\"" + brief(StoredText.shown(stored)) + "\"";
    }

    /** On one line. Values that count up differ at their end, so that is kept. */
    static String brief(String text) {
        return StringUtils.abbreviateMiddle(Printable.of(text).replace('\n', ' '), "...", LONGEST);
    }

    static String amount(BigDecimal amount) {
        return amount.stripTrailingZeros().toPlainString();
    }

    static String range(BigDecimal least, BigDecimal most) {
        return least.compareTo(most) == 0 ? amount(least) : "between " + amount(least) + " and " + amount(most);
    }

    static String millis(long nanos) {
        return nanos < 1000 ? "under 0.001 ms" : Numbers.format(nanos / 1e6) + " ms";
    }

    static String who(RecordedOperation operation) {
        return operation.isFinalReading()
                ? "the final reading"
                : brief(operation.user()) + " (" + brief(operation.step()) + ")";
    }

    /** A claim or a read that is only announced has no value. */
    static String effect(KeyEffect effect, boolean withKey, boolean found) {
        String value = effect.value();
        String what = value == null && !found
                ? ""
                : " " + (effect.verb() == KeyEffect.Verb.ADD && value != null ? brief(value) : value(value));
        return effect.verb() + what + (withKey && !effect.key().isEmpty() ? " on " + value(effect.key()) : "");
    }
}
