package dev.proofload.invariants.jmeter;

import dev.proofload.invariants.history.Amounts;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.reading.KeyList;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.net.tls.TlsFields;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.read.ParticipantFields;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The fields of an Invariant. Its reader's are a Participant's. */
final class InvariantFields {
    private static final String READ = "Reader";
    private static final List<InvariantKind> COUNTER = List.of(InvariantKind.COUNTER);
    private static final List<InvariantKind> READABLE = List.of(InvariantKind.COUNTER, InvariantKind.REGISTER);

    static final Field<InvariantKind> KIND = Field.choice(
            "kind",
            "Kind",
            "A counter ends at the sum of its changes. No unique value is claimed twice. A register gives the latest write.",
            InvariantKind.COUNTER,
            List.of(InvariantKind.values()));
    static final Field<Set<String>> KEYS = Field.of(
                    "keys",
                    "Keys",
                    "Names with commas between them, or a range such as 1..100. A reader needs them. An effect on any other key fails.",
                    "",
                    KeyList::parse)
            .holding(Field.Structure.COMMAS);
    static final Field<Optional<BigDecimal>> MIN = Field.of(
                    "min",
                    "Minimum",
                    "The least that a key may end at, such as 0 for a stock.",
                    "",
                    Parsers.optional(Amounts::parse))
            .shownWhen(KIND, COUNTER);
    static final Field<Boolean> CONSERVED = Field.flag(
                    "conserved",
                    "Sum is conserved",
                    "Also checks the sum over all keys, as for transfers between accounts.",
                    false)
            .shownWhen(KIND, COUNTER);
    static final Field<Duration> STALE_AFTER = Field.of(
                    "staleAfter",
                    "Stale after (ms)",
                    "How long a write may take to reach those who read.",
                    "0",
                    Parsers.millis(0))
            .shownWhen(KIND, List.of(InvariantKind.REGISTER));
    static final Field<IdGenerator.Format> VALUE_FORMAT = Field.choice(
                    "valueFormat",
                    "Made values",
                    "The form of ${writeValue}: number has 15 digits, int fits 32 bits, and decimal looks like 21.3740598216645.",
                    IdGenerator.Format.NUMBER,
                    List.of(IdGenerator.Format.values()))
            .shownWhen(KIND, List.of(InvariantKind.REGISTER));
    static final Field<Duration> SETTLE = afterTheLoad(
            "settle", "Settle (ms)", "The final values count once they have not changed for this long.", "2000");
    static final Field<Duration> RECOVERY = afterTheLoad(
            "recovery", "Recovery (ms)", "How long the store may be unreadable, as while it restarts.", "30000");

    static final List<Field<?>> READER = Stream.<Field<?>>concat(
                    Stream.of(
                            ParticipantFields.TYPE.explained(
                                    "How the keys are read. A counter needs a reader. A register's shows a write that was lost after the last read."),
                            ParticipantFields.URL.explained(
                                    "An HTTP URL or a path after the plan's base, a gRPC host:port or a JDBC URL. With {key} here or in the query, each key is looked up; without, the reply has them all."),
                            ParticipantFields.METHOD,
                            ParticipantFields.PROTO,
                            ParticipantFields.IMPORT_PATH,
                            ParticipantFields.QUERY,
                            ParticipantFields.SCRIPT.explained(
                                    "Gets key and a shared map. Returns the key's value, or null. Several threads run it at once."),
                            ParticipantFields.ENTRIES_PATH,
                            ParticipantFields.VALUE_PATH.explained(
                                    "The JSON path of the value within an entry. Blank takes the whole entry."),
                            ParticipantFields.KEY_PATH.explained(
                                    "The JSON path of the key within an entry of a reply that lists all keys."),
                            ParticipantFields.ABSENT_WHEN,
                            ParticipantFields.HEADERS,
                            ParticipantFields.USER,
                            ParticipantFields.PASSWORD,
                            ParticipantFields.TIMEOUT,
                            ParticipantFields.TLS,
                            ParticipantFields.SERVER_NAME),
                    TlsFields.ALL.stream()
                            .map(field -> field.shownWhen(
                                    ParticipantFields.TYPE,
                                    List.of(ParticipantFields.Type.HTTP, ParticipantFields.Type.GRPC))))
            .<Field<?>>map(field -> field.key().equals(ParticipantFields.HEADERS.key())
                    ? field.holding(Field.Structure.HEADERS)
                    : field)
            .<Field<?>>map(field -> field.visibility() == null ? field.shownWhen(KIND, READABLE) : field)
            .<Field<?>>map(field -> field.spelt("read." + field.key()).under(READ))
            .toList();

    static final Form FORM = Form.of(
                    "Invariant",
                    "What must hold of state that users share. Effects name it by this element's name. Only this run may change its keys.",
                    KIND,
                    KEYS,
                    MIN,
                    CONSERVED,
                    STALE_AFTER,
                    VALUE_FORMAT)
            .with(READER)
            .with(List.of(SETTLE, RECOVERY));

    /** A panel hides the fields of other kinds. In YAML they would look as if they were checked. */
    static final ShortForm SHORT_FORM = new ShortForm() {
        @Override
        public void store(Map<String, String> texts) {
            String kind =
                    texts.getOrDefault(KIND.key(), KIND.defaultText()).strip().toLowerCase(Locale.ROOT);
            for (Field<?> field : FORM.fields()) {
                List<String> kinds = field.group().equals(READ)
                        ? READABLE.stream().map(String::valueOf).toList()
                        : field.visibility() == null
                                ? List.of(kind)
                                : field.visibility().values();
                if (texts.containsKey(field.key()) && !kinds.contains(kind) && !Expressions.occurIn(kind)) {
                    throw new BadInputException(field.syntax().path() + " is for the kind " + String.join(" or ", kinds)
                            + ", and this is of the kind " + kind + ".");
                }
            }
        }
    };

    private InvariantFields() {}

    private static Field<Duration> afterTheLoad(String key, String label, String help, String defaultText) {
        return Field.of(key, label, help, defaultText, Parsers.millis(0))
                .following(key)
                .under("After the load")
                .shownWhen(KIND, READABLE);
    }
}
