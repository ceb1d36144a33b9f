package dev.proofload.stores;

import dev.proofload.settings.Parsers;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Tells a write's outcome from its reply. What matches no rule is unknown. Immutable. */
public record OutcomeRules(
        List<Code> commitCodes, Optional<Pattern> commitText, List<Code> abortCodes, Optional<Pattern> abortText) {

    /**
     * What came back, free of anything that assertions made of it.
     *
     * @param ok whether the protocol itself reported success
     * @param neverSent whether the request provably did not leave
     */
    public record Reply(String code, boolean ok, boolean neverSent, Supplier<String> body) {}

    /** A code such as 409 or ABORTED; in a number, x stands for any digit. */
    public record Code(String text, boolean isNumber) {
        public static Code of(String text) {
            if (!text.matches("[\\w.-]+") || text.matches("\\d+-\\d+")) {
                throw Parsers.unexpected(text, "codes with commas between them, such as 409,422 or 2xx or ABORTED");
            }
            return new Code(text.toLowerCase(Locale.ROOT), text.matches("(?i)\\d[\\dx]*"));
        }

        /** A JDBC sampler's code is the SQL state, a space and the vendor's code. */
        public boolean matches(String code) {
            int length = text.length();
            boolean alike = code.length() == length || (code.length() > length && code.charAt(length) == ' ');
            for (int index = 0; alike && index < length; index++) {
                char wanted = text.charAt(index);
                char found = code.charAt(index);
                alike = (isNumber && wanted == 'x') ? Character.isDigit(found) : wanted == Character.toLowerCase(found);
            }
            return alike;
        }
    }

    public Outcome classify(Reply reply) {
        if (reply.neverSent()
                || matches(abortCodes, reply)
                || found(abortText, reply).orElse(false)) {
            return Outcome.REFUSED;
        }
        boolean committed = commitCodes.isEmpty() ? reply.ok() : matches(commitCodes, reply);
        return committed && found(commitText, reply).orElse(true) ? Outcome.ACKNOWLEDGED : Outcome.UNKNOWN;
    }

    private static boolean matches(List<Code> codes, Reply reply) {
        for (Code code : codes) {
            if (code.matches(reply.code())) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Boolean> found(Optional<Pattern> text, Reply reply) {
        return text.map(pattern -> pattern.matcher(reply.body().get()).find());
    }
}
