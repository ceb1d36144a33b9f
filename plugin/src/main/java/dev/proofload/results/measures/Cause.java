package dev.proofload.results.measures;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import java.util.List;
import java.util.stream.Stream;

/**
 * A sort of failure that no other failure explains: a sampler's, or a transaction's whose steps all passed.
 *
 * @param wrong whether the reply had a good status and the wrong content
 * @param within the transactions that failed by it, innermost first
 * @param last whether it was its user's last run of that label, so that a transaction around it may never have ended
 */
public record Cause(Role role, String label, ErrorKind kind, boolean wrong, List<String> within, boolean last) {

    public static Cause of(Role role, String label, ErrorKind kind, boolean wrong) {
        return new Cause(role, label, kind, wrong, List.of(), false);
    }

    /** The failure alone, wherever it happened. */
    public Cause alone() {
        return of(role, label, kind, wrong);
    }

    /** Whether this is what the transaction of that label failed by. */
    public boolean failed(String transaction) {
        if (within.isEmpty()) {
            return !last && role == Role.TRANSACTION && label.equals(transaction);
        }
        return !last && within.get(within.size() - 1).equals(transaction);
    }

    Cause in(String transaction) {
        List<String> wider =
                Stream.concat(within.stream(), Stream.of(transaction)).toList();
        return new Cause(role, label, kind, wrong, wider, false);
    }

    Cause asLast() {
        return new Cause(role, label, kind, wrong, within, true);
    }
}
