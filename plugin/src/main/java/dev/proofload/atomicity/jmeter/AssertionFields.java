package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.read.ReaderTrial;
import dev.proofload.expect.JsonSelector;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.OutcomeFields;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields of the Atomic Commit Assertion. */
final class AssertionFields {
    static final String AT_ONCE = "at-once";

    private static final String TRACING = "Tracing";
    private static final String CHECKING = "Checking";
    private static final String FORMATS =
            " number has 15 digits, int fits 32 bits, and decimal looks like 21.3740598216645.";

    static final Field<String> ID = Field.text(
                    "id",
                    "Id",
                    "Your own id for the write, such as ${orderId}. If this and the value are blank, both are made"
                            + " before each sample, for the sampler to send as ${writeId} and ${writeValue}.",
                    "")
            .under(TRACING);
    static final Field<String> VALUE = Field.text(
                    "value",
                    "Value",
                    "Your own value. With no id, it must be unique and is the id too. An id with no value is checked"
                            + " for presence only.",
                    "")
            .under(TRACING);
    static final Field<Optional<UnaryOperator<String>>> REPLY_ID = Field.of(
                    "replyId",
                    "Id in the reply",
                    "Where the server makes the id: a JSON path that starts with $, or a regular expression with a"
                            + " group. The client's own id is then the write's {reference}.",
                    "",
                    Parsers.optional(AssertionFields::finder))
            .under(TRACING);
    static final Field<IdGenerator.Format> ID_FORMAT = format("idFormat", "Made ids", "The form of a made id:");
    static final Field<IdGenerator.Format> VALUE_FORMAT =
            format("valueFormat", "Made values", "The form of a made value:");
    static final Field<List<String>> TEMPLATES = names(
            "templates",
            "Templates to fill",
            "Variables whose text has {id}, {value} or {user}. They are filled in anew before each sample.");
    static final Field<List<String>> KEEP = names(
            "keep", "Variables to keep", "Variables to record with the write. A participant names amount as {amount}.");
    static final Field<Boolean> RETRY = Field.flag(
                    "retry",
                    "Is a retry",
                    "While true, as from a variable, the user's last made id and value are used again.",
                    false)
            .under(TRACING);

    static final Field<String> CHECK = Field.choice(
                    "check",
                    "Check",
                    "at-once makes the user wait for the reads and fails that very sample. It is for debugging.",
                    "beside-load",
                    List.of("beside-load", AT_ONCE))
            .under(CHECKING);
    static final Field<String> TRY_READERS = ReaderTrial.MODE.under(CHECKING);
    static final Field<Duration> SETTLE = millis(
            "settle", "Settle (ms)", "A write that is visible only later than this after its reply is late.", "2000");
    static final Field<Duration> RECOVERY = millis(
            "recovery",
            "Recovery (ms)",
            "After the load, what has not changed for this long is final. It is at least the settle time.",
            "30000");
    static final Field<Double> READ_RATE =
            rate("readRate", "Reads a second", "The most reads of each participant beside the load.", "50");
    static final Field<Double> SWEEP_RATE = rate(
            "sweepRate", "Reads a second afterwards", "The most reads of each participant in the final sweep.", "2000");

    static final Form FORM = Form.of(
            "Atomic Commit Assertion",
            "Put it under the sampler that writes. It records each write, and checks that it ends up on all the"
                    + " participants in scope or on none.",
            ID,
            VALUE,
            REPLY_ID,
            ID_FORMAT,
            VALUE_FORMAT,
            TEMPLATES,
            KEEP,
            RETRY,
            OutcomeFields.COMMIT_CODES,
            OutcomeFields.COMMIT_TEXT,
            OutcomeFields.ABORT_CODES,
            OutcomeFields.ABORT_TEXT,
            CHECK,
            TRY_READERS,
            SETTLE,
            RECOVERY,
            READ_RATE,
            SWEEP_RATE);

    private AssertionFields() {}

    private static UnaryOperator<String> finder(String text) {
        if (text.strip().startsWith("$")) {
            JsonSelector path = JsonSelector.of(text);
            return path::in;
        }
        Pattern pattern = Parsers.regex(text);
        if (pattern.matcher("").groupCount() == 0) {
            throw Parsers.unexpected(text, "a JSON path such as $.id, or a regular expression with a group");
        }
        return reply -> {
            Matcher found = pattern.matcher(reply);
            return found.find() ? Objects.toString(found.group(1), "") : "";
        };
    }

    private static Field<IdGenerator.Format> format(String key, String label, String help) {
        return Field.choice(key, label, help + FORMATS, IdGenerator.Format.NUMBER, List.of(IdGenerator.Format.values()))
                .under(TRACING);
    }

    private static Field<List<String>> names(String key, String label, String help) {
        return Field.of(key, label, help, "", Parsers.list(Parsers.required("a variable's name")))
                .under(TRACING);
    }

    private static Field<Duration> millis(String key, String label, String help, String defaultText) {
        return Field.of(key, label, help, defaultText, Parsers.millis(0))
                .following(key)
                .under(CHECKING);
    }

    private static Field<Double> rate(String key, String label, String help, String defaultText) {
        return Field.of(key, label, help, defaultText, Parsers.decimal(1, 1_000_000))
                .following(key)
                .under(CHECKING);
    }
}
