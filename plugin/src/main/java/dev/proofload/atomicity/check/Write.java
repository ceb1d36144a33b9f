package dev.proofload.atomicity.check;

import dev.proofload.stores.LongTable;
import dev.proofload.stores.Outcome;
import dev.proofload.stores.read.Subject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One attempt at a write. Attempts with the same reference and value are one write, retried. The components' names are
 * the journal's format. Immutable.
 *
 * @param id the reference, or the id that the reply gave; empty when the reply gave none
 * @param reference the client's own id
 * @param variables further values that the participants' queries may name
 * @param user the number of the user who sent it, from 1
 * @param users the level of load when it was answered
 * @param sent in milliseconds since the epoch, as is {@code answered}
 */
public record Write(
        String id,
        String reference,
        String value,
        Map<String, String> variables,
        int user,
        int users,
        long sent,
        long answered,
        Outcome outcome,
        String answer)
        implements Subject {
    public static final List<String> PLACEHOLDERS = List.of("id", "reference", "value", "user");

    @Override
    public String named(String placeholder) {
        return switch (placeholder) {
            case "id" -> id;
            case "reference" -> reference;
            case "value" -> value;
            case "user" -> Integer.toString(user);
            default -> variables.getOrDefault(placeholder, "");
        };
    }

    @Override
    public Map<String, Object> bindings() {
        Map<String, Object> bindings = new HashMap<>(Map.of("variables", variables));
        PLACEHOLDERS.forEach(name -> bindings.put(name, named(name)));
        return bindings;
    }

    public String name() {
        return id.isEmpty() ? reference : id;
    }

    long identity() {
        return 31 * LongTable.hash(reference.isEmpty() ? id + sent + "/" + user : reference) + LongTable.hash(value);
    }
}
