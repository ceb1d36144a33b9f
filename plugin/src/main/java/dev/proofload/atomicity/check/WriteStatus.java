package dev.proofload.atomicity.check;

import dev.proofload.stores.Outcome;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Where a write stands across all participants. {@link #of} is the whole rule. */
public enum WriteStatus {
    ABORTED_VISIBLE("abortedVisible", "refused, yet present"),
    DIVERGENT("divergent", "present with another value"),
    DUPLICATE("duplicate", "present more than once after one attempt"),
    IN_DOUBT("inDoubt", "still prepared"),
    PARTIAL("partial", "present on some participants and absent on others"),
    LOST("lost", "absent from every participant that could tell, though acknowledged or once seen"),
    EVERYWHERE("everywhere", "present everywhere"),
    NOWHERE("nowhere", "absent everywhere"),
    UNCHECKED("unchecked", "not known for every participant");

    public static final List<WriteStatus> ANOMALIES =
            Stream.of(values()).filter(WriteStatus::isAnomaly).toList();

    private final String key;
    private final String evidence;

    WriteStatus(String key, String evidence) {
        this.key = key;
        this.evidence = evidence;
    }

    /**
     * The first anomaly that applies. What the readable participants show is evidence even when another is unreadable,
     * but only all of them together can clear a write. One that is owed and absent somewhere is lost or partial
     * whatever the others hold, and counts as lost unless one of them shows it.
     */
    public static WriteStatus of(Outcome outcome, boolean retried, boolean onceSeen, Set<Presence> held) {
        boolean visible = held.contains(Presence.PRESENT)
                || held.contains(Presence.DIVERGENT)
                || held.contains(Presence.DUPLICATE);
        boolean owed = outcome == Outcome.ACKNOWLEDGED || (onceSeen && outcome == Outcome.UNKNOWN);
        if (visible && outcome == Outcome.REFUSED) {
            return ABORTED_VISIBLE;
        } else if (held.contains(Presence.DIVERGENT)) {
            return DIVERGENT;
        } else if (held.contains(Presence.DUPLICATE) && !retried) {
            return DUPLICATE;
        } else if (held.contains(Presence.PREPARED)) {
            return IN_DOUBT;
        } else if (visible && held.contains(Presence.ABSENT)) {
            return PARTIAL;
        } else if (owed && held.contains(Presence.ABSENT)) {
            return LOST;
        } else if (held.isEmpty() || held.contains(Presence.UNREADABLE)) {
            return UNCHECKED;
        }
        return visible ? EVERYWHERE : NOWHERE;
    }

    public boolean isAnomaly() {
        return this != EVERYWHERE && this != NOWHERE && this != UNCHECKED;
    }

    /** Its name in a summary. */
    public String key() {
        return key;
    }

    public String evidence() {
        return evidence;
    }
}
