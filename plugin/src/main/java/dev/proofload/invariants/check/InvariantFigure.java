package dev.proofload.invariants.check;

import dev.proofload.invariants.history.InvariantKind;
import java.util.List;
import java.util.stream.Stream;

/** How far an invariant is broken. {@code toString()} is the name in a summary and a limit. */
public enum InvariantFigure {
    KEYS_WRONG(InvariantKind.COUNTER, "keysWrong", "wrong key"),
    /** How far the wrong keys lie outside their ranges, in all. */
    OFF(InvariantKind.COUNTER, "off", "wrong key"),
    BELOW_MIN(InvariantKind.COUNTER, "belowMin", "key below its min"),
    SUM_DRIFT(InvariantKind.COUNTER, "sumDrift", "wrong sum"),
    DUPLICATE_CLAIMS(InvariantKind.UNIQUE, "duplicateClaims", "duplicate claim"),
    STALE_READS(InvariantKind.REGISTER, "staleReads", "stale read"),
    UNWRITTEN_READS(InvariantKind.REGISTER, "unwrittenReads", "unwritten read");

    private final InvariantKind kind;
    private final String key;
    private final String anomaly;

    InvariantFigure(InvariantKind kind, String key, String anomaly) {
        this.kind = kind;
        this.key = key;
        this.anomaly = anomaly;
    }

    public static List<InvariantFigure> of(String kind) {
        return Stream.of(values())
                .filter(figure -> figure.kind.toString().equals(kind))
                .toList();
    }

    public InvariantKind kind() {
        return kind;
    }

    /** One such anomaly, in words. Two figures may measure the same. */
    public String anomaly() {
        return anomaly;
    }

    /** Whether it is an amount of the counter, and no count. */
    public boolean isAmount() {
        return this == OFF || this == SUM_DRIFT;
    }

    @Override
    public String toString() {
        return key;
    }
}
