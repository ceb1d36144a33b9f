package dev.proofload.stores;

import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The fields that give {@link OutcomeRules}. */
public final class OutcomeFields {
    private static final String OUTCOME = "Outcome";

    public static final Field<List<OutcomeRules.Code>> COMMIT_CODES = codes(
            "commitCodes",
            "Commit codes",
            "Response codes that acknowledge a write, such as 200,201 or 2xx. Blank means the protocol's own success.",
            "");
    public static final Field<Optional<Pattern>> COMMIT_TEXT = text(
            "commitText", "Commit reply has", "A regular expression that an acknowledging reply must also contain.");
    public static final Field<List<OutcomeRules.Code>> ABORT_CODES = codes(
            "abortCodes",
            "Abort codes",
            "Response codes that promise that nothing was written, such as 409, ABORTED or the SQL state 40001.",
            "409");
    public static final Field<Optional<Pattern>> ABORT_TEXT = text(
            "abortText", "Abort reply has", "A regular expression that makes a reply an abort, whatever its code.");

    private OutcomeFields() {}

    public static OutcomeRules rules(Settings settings) {
        return new OutcomeRules(
                settings.get(COMMIT_CODES),
                settings.get(COMMIT_TEXT),
                settings.get(ABORT_CODES),
                settings.get(ABORT_TEXT));
    }

    private static Field<List<OutcomeRules.Code>> codes(String key, String label, String help, String defaultText) {
        return Field.of(key, label, help, defaultText, Parsers.list(OutcomeRules.Code::of))
                .under(OUTCOME);
    }

    private static Field<Optional<Pattern>> text(String key, String label, String help) {
        return Field.of(key, label, help, "", Parsers.optional(Parsers::regex)).under(OUTCOME);
    }
}
