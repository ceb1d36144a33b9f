package dev.proofload.net.fault;

import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/**
 * What the network does to the users' connections. Immutable.
 *
 * @param delay how much later all that a server sends arrives
 */
public record NetworkFault(Effect effect, Duration delay) {
    static final NetworkFault NONE = new NetworkFault(Effect.DELAY, Duration.ZERO);

    private static final Duration LONGEST_DELAY = Duration.ofHours(1);
    private static final String EXPECTED =
            "drop-replies, reset, refuse, blackhole, or delay with a time from 1ms to 1h, such as \"delay 200ms\"";

    /** Each stops a request earlier on its way than those before it. */
    public enum Effect {
        DELAY,
        DROP_REPLIES,
        RESET,
        REFUSE,
        BLACKHOLE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Reads the value of {@code network}, in any letter case. Anything else is bad input. */
    public static NetworkFault parse(String text) {
        String[] words = text.strip().split("\\s+", 2);
        for (Effect effect : Effect.values()) {
            if (effect.toString().equalsIgnoreCase(words[0]) && words.length == (effect == Effect.DELAY ? 2 : 1)) {
                return new NetworkFault(effect, words.length == 1 ? Duration.ZERO : delay(words[1], text));
            }
        }
        throw Parsers.unexpected(text, EXPECTED);
    }

    private static Duration delay(String time, String text) {
        return Parsers.withUnit(time)
                .filter(delay -> !delay.isZero() && delay.compareTo(LONGEST_DELAY) <= 0)
                .orElseThrow(() -> Parsers.unexpected(text, EXPECTED));
    }

    /** Delays add up, and of the other effects the one that stops a request earliest holds. */
    static NetworkFault together(Collection<NetworkFault> faults) {
        if (faults.isEmpty()) {
            return NONE;
        }
        return new NetworkFault(
                faults.stream()
                        .map(NetworkFault::effect)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                faults.stream().map(NetworkFault::delay).reduce(Duration.ZERO, Duration::plus));
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return effect == Effect.DELAY ? "delay " + delay.toMillis() + "ms" : effect.toString();
    }
}
