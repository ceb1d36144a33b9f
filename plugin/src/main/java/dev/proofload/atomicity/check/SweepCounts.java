package dev.proofload.atomicity.check;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.stores.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The count that the final sweep ends with, and the participants whose word could not be taken. */
public final class SweepCounts {
    public static final String WRITES = "writes";
    public static final String CHECKED = "checked";
    public static final String LATE = "late";
    public static final String UNKNOWN_COMMITTED = "unknownCommitted";
    public static final String UNKNOWN_ABSENT = "unknownAbsent";
    private static final int EXAMPLES = 5;

    private final CheckerState checkerState;
    private final SortedMap<Integer, Map<String, Long>> byUsers = new TreeMap<>();
    private final Map<WriteStatus, List<String>> examples = new EnumMap<>(WriteStatus.class);
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Integer> absenceInDoubt = new HashSet<>();
    private final long[] unread;
    private long untracedAcknowledged;
    private long untracedOthers;

    /** @param quiet false when the participants were still changing, so that no anomaly is final */
    SweepCounts(CheckerState checkerState, Sweep.History writes, boolean quiet) {
        this.checkerState = checkerState;
        this.unread = new long[checkerState.participants];
        doubtCappedListings(writes);
        IntStream.range(0, checkerState.participants)
                .filter(participant -> !checkerState.showedAWrite(participant))
                .forEach(absenceInDoubt::add);
        writes.replay(write -> count(write, quiet));
        IntStream.range(0, checkerState.participants).forEach(this::nameIfUnreadable);
        if (!quiet) {
            findings.add(Finding.inconclusive(
                    "still-changing",
                    "The participants were still changing " + Numbers.format(checkerState.settleTimes.utmost() / 1000.0)
                            + " s after the load, so " + Numbers.counted(total(WRITES) - total(CHECKED), "write")
                            + " could not be judged. Lower the load, or raise recovery."));
        }
        reportUntraced();
    }

    /** By a name of the summary, such as {@code acknowledged} or {@code inDoubt}. */
    public long total(String name) {
        return byUsers.values().stream()
                .mapToLong(counts -> counts.getOrDefault(name, 0L))
                .sum();
    }

    /** The same counts, by the users who were live when the write was answered. */
    public SortedMap<Integer, Map<String, Long>> byUsers() {
        return byUsers;
    }

    public List<String> examples(WriteStatus kind) {
        return examples.getOrDefault(kind, List.of());
    }

    public List<Finding> findings() {
        return findings;
    }

    private void doubtCappedListings(Sweep.History writes) {
        Map<Integer, Gaps> listed = new TreeMap<>();
        IntStream.range(0, checkerState.participants)
                .filter(participant ->
                        checkerState.stores.listing(participant).isPresent() && checkerState.showedAWrite(participant))
                .forEach(participant -> listed.put(participant, new Gaps()));
        if (listed.isEmpty()) {
            return;
        }
        writes.replay(write -> {
            WriteState writeState = checkerState.writeState(write);
            if (writeState.outcome() == Outcome.ACKNOWLEDGED
                    || (writeState.outcome() == Outcome.UNKNOWN && writeState.wasSeen())) {
                listed.forEach(
                        (participant, gaps) -> gaps.add(write, writeState.presence(participant) == Presence.ABSENT));
            }
        });
        listed.forEach((participant, gaps) -> checkerState
                .stores
                .listing(participant)
                .flatMap(gaps::signOfCap)
                .ifPresent(sign -> {
                    absenceInDoubt.add(participant);
                    findings.add(Finding.inconclusive(
                            "listing-may-be-capped",
                            "The listing of " + name(participant) + " lacks some writes, but it may be capped: " + sign
                                    + ". Read it by look-up, or declare it complete if it is."));
                }));
    }

    private void count(Write write, boolean quiet) {
        Map<String, Long> counts = byUsers.computeIfAbsent(write.users(), absent -> new HashMap<>());
        counts.merge(WRITES, 1L, Long::sum);
        counts.merge(write.outcome().toString(), 1L, Long::sum);
        WriteState writeState = checkerState.writeState(write);
        for (int participant = 0; participant < checkerState.participants; participant++) {
            Presence presence = writeState.presence(participant);
            unread[participant] +=
                    presence == Presence.UNREADABLE && checkerState.stores.canTrace(write, participant) ? 1 : 0;
            if (presence == Presence.ABSENT && absenceInDoubt.contains(participant)) {
                writeState = writeState.read(participant, Presence.UNREADABLE);
            }
        }
        WriteStatus status = writeState.status(checkerState.participants);
        if (status == WriteStatus.UNCHECKED || (!quiet && status != WriteStatus.EVERYWHERE)) {
            if (!checkerState.stores.canTrace(write)) {
                untracedAcknowledged += write.outcome() == Outcome.ACKNOWLEDGED ? 1 : 0;
                untracedOthers += write.outcome() == Outcome.ACKNOWLEDGED ? 0 : 1;
            }
            return;
        }
        counts.merge(CHECKED, 1L, Long::sum);
        if (status.isAnomaly()) {
            counts.merge(status.key(), 1L, Long::sum);
            checkerState.checkListener.anomaly(write, status);
            addExample(write, writeState, status);
            return;
        }
        if (writeState.wasSuspect()) {
            counts.merge(LATE, 1L, Long::sum);
        }
        if (write.outcome() == Outcome.UNKNOWN) {
            counts.merge(status == WriteStatus.EVERYWHERE ? UNKNOWN_COMMITTED : UNKNOWN_ABSENT, 1L, Long::sum);
        }
    }

    private void addExample(Write write, WriteState writeState, WriteStatus kind) {
        List<String> kept = examples.computeIfAbsent(kind, absent -> new ArrayList<>());
        if (kept.size() < EXAMPLES) {
            String remark = (writeState.isRetried() ? "It was retried. " : "")
                    + (kind == WriteStatus.LOST && writeState.wasSeen() ? "It was once seen. " : "")
                    + (kind == WriteStatus.LOST ? doubtAboutLoss(writeState) : "");
            kept.add(checkerState
                    .history(write)
                    .orElseGet(() -> new WriteHistory(write))
                    .describe(remark.strip()));
        }
    }

    private String doubtAboutLoss(WriteState writeState) {
        String silent = IntStream.range(0, checkerState.participants)
                .filter(participant -> writeState.presence(participant) == Presence.UNREADABLE)
                .mapToObj(this::name)
                .collect(Collectors.joining(" or "));
        return silent.isEmpty() ? "" : "It is partial instead if " + silent + " holds it, which is not known.";
    }

    private void nameIfUnreadable(int participant) {
        if (unread[participant] > 0) {
            findings.add(Finding.inconclusive(
                    "participant-unreadable",
                    "The participant " + name(participant) + " could not be read for "
                            + Numbers.counted(unread[participant], "write") + ": "
                            + checkerState.lastFailure(participant)));
        } else if (!checkerState.showedAWrite(participant)
                && total(Outcome.ACKNOWLEDGED.toString()) > untracedAcknowledged) {
            findings.add(Finding.inconclusive(
                    "participant-unreadable",
                    "The participant " + name(participant) + " never showed any write, so it is taken for unreadable."
                            + " Check its address and its query; if they are right, no write reaches it."));
        }
    }

    private void reportUntraced() {
        if (untracedAcknowledged > 0) {
            findings.add(Finding.inconclusive(
                    "writes-untraced",
                    Numbers.counted(untracedAcknowledged, "acknowledged write") + " lacked an id or a value that a"
                            + " participant's query needs. Check the assertion's \"Id\" and \"Id in the reply\"."));
        }
        if (untracedOthers > 0) {
            findings.add(Finding.note(
                    "writes-unchecked",
                    Numbers.counted(untracedOthers, "refused or unanswered write") + " had no id and went unchecked."
                            + " Give each participant a query by the client's reference."));
        }
    }

    private String name(int participant) {
        return '"' + checkerState.stores.names().get(participant) + '"';
    }
}
