package dev.proofload.http.jmeter.stream;

import dev.proofload.expect.Check;
import dev.proofload.expect.CheckFields;
import dev.proofload.expect.ReplyChecks;
import dev.proofload.expect.ReplyContent;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Which messages or events a step is about, and what it expects of them. For one user's thread. */
final class MessageChecks {
    private static final String GROUP = "Which messages";
    private static final Field<List<Check>> MATCH_TEXT = Field.of(
                    "matchText",
                    "Contains",
                    "Messages without this text are passed over.",
                    "",
                    CheckFields.TEXT.parser())
            .spelt("match.text")
            .asWritten()
            .under(GROUP);
    private static final Field<List<Check>> MATCH_JSON = Field.of(
                    "matchJson",
                    "JSON",
                    "A path and its value or condition on each line. Messages that do not have them are passed over.",
                    "",
                    CheckFields.JSON.parser())
            .spelt("match.json")
            .editedAs(Field.Editor.LINES)
            .holding(Field.Structure.MAP_OF_JSON)
            .asWritten()
            .under(GROUP);
    static final List<Field<?>> FIELDS = Stream.concat(
                    Stream.<Field<?>>of(MATCH_TEXT, MATCH_JSON), CheckFields.forContent().stream())
            .toList();

    private final Secrets secrets = CurrentRun.current().secrets();
    private final ElementChecks expected;
    private final ElementVariables variables;
    private final Supplier<ReplyChecks> matchOfFields;
    private ReplyChecks match = new ReplyChecks(List.of(), List.of());

    MessageChecks(FormElement element) {
        expected = new ElementChecks(element);
        variables = new ElementVariables(element);
        matchOfFields = element.fields()
                .derive(fields ->
                        new ReplyChecks(ElementChecks.checksIn(fields, List.of(MATCH_TEXT, MATCH_JSON)), List.of()));
    }

    /** Call at the start of each sample. */
    void readFields() {
        match = matchOfFields.get();
        expected.readFields();
    }

    boolean hasMatch() {
        return !match.isEmpty();
    }

    /** Why the step is not about this message, or nothing if it is. */
    String mismatch(byte[] message) {
        return hasMatch() ? String.join(" ", match.failures(content(message), variables)) : "";
    }

    /** What is wrong with the message. When that is nothing, its values have been kept. */
    String failure(byte[] message) {
        return String.join(" ", expected.failuresAsRead(content(message)));
    }

    private ReplyContent content(byte[] message) {
        return new ReplyContent() {
            @Override
            public byte[] body() {
                return message;
            }

            @Override
            public Secrets secrets() {
                return secrets;
            }
        };
    }
}
