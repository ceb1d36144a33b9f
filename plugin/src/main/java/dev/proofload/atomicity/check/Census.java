package dev.proofload.atomicity.check;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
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
public final class Census {
    public static final String WRITES = "writes";
    public static final String CHECKED = "checked";
    public static final String LATE = "late";
    public static final String UNKNOWN_COMMITTED = "unknownCommitted";
    public static final String UNKNOWN_ABSENT = "unknownAbsent";
    private static final int STORIES = 5;

    private final Casebook book;
    private final SortedMap<Integer, Map<String, Long>> byUsers = new TreeMap<>();
    private final Map<Standing, List<String>> stories = new EnumMap<>(Standing.class);
    private final List<Finding> findings = new ArrayList<>();
    private final Set<Integer> absenceInDoubt = new HashSet<>();
    private final long[] unread;
    private long untracedAcknowledged;
    private long untracedOthers;

    /** @param quiet false when the participants were still changing, so that nothing amiss is final */
    Census(Casebook book, Sweep.History writes, boolean quiet) {
        this.book = book;
        this.unread = new long[book.participants];
        doubtCappedListings(writes);
        IntStream.range(0, book.participants)
                .filter(participant -> !book.showedAWrite(participant))
                .forEach(absenceInDoubt::add);
        writes.replay(write -> count(write, quiet));
        IntStream.range(0, book.participants).forEach(this::nameIfUnreadable);
        if (!quiet) {
            findings.add(Finding.inconclusive(
                    "still-changing",
                    "The participants were still changing " + Numbers.format(book.patience.utmost() / 1000.0)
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

    public List<String> stories(Standing kind) {
        return stories.getOrDefault(kind, List.of());
    }

    public List<Finding> findings() {
        return findings;
    }

    private void doubtCappedListings(Sweep.History writes) {
        Map<Integer, Gaps> listed = new TreeMap<>();
        IntStream.range(0, book.participants)
                .filter(participant -> book.stores.listing(participant).isPresent() && book.showedAWrite(participant))
                .forEach(participant -> listed.put(participant, new Gaps()));
        if (listed.isEmpty()) {
            return;
        }
        writes.replay(write -> {
            Trail trail = book.trail(write);
            if (trail.outcome() == Outcome.ACKNOWLEDGED || (trail.outcome() == Outcome.UNKNOWN && trail.wasSeen())) {
                listed.forEach((participant, gaps) -> gaps.add(write, trail.holding(participant) == Holding.ABSENT));
            }
        });
        listed.forEach((participant, gaps) -> book.stores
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
        Trail trail = book.trail(write);
        for (int participant = 0; participant < book.participants; participant++) {
            Holding holding = trail.holding(participant);
            unread[participant] += holding == Holding.UNREADABLE && book.stores.canTrace(write, participant) ? 1 : 0;
            if (holding == Holding.ABSENT && absenceInDoubt.contains(participant)) {
                trail = trail.read(participant, Holding.UNREADABLE);
            }
        }
        Standing standing = trail.standing(book.participants);
        if (standing == Standing.UNCHECKED || (!quiet && standing != Standing.EVERYWHERE)) {
            if (!book.stores.canTrace(write)) {
                untracedAcknowledged += write.outcome() == Outcome.ACKNOWLEDGED ? 1 : 0;
                untracedOthers += write.outcome() == Outcome.ACKNOWLEDGED ? 0 : 1;
            }
            return;
        }
        counts.merge(CHECKED, 1L, Long::sum);
        if (standing.isAnomaly()) {
            counts.merge(standing.key(), 1L, Long::sum);
            book.witness.anomaly(write, standing);
            tell(write, trail, standing);
            return;
        }
        if (trail.wasSuspect()) {
            counts.merge(LATE, 1L, Long::sum);
        }
        if (write.outcome() == Outcome.UNKNOWN) {
            counts.merge(standing == Standing.EVERYWHERE ? UNKNOWN_COMMITTED : UNKNOWN_ABSENT, 1L, Long::sum);
        }
    }

    private void tell(Write write, Trail trail, Standing kind) {
        List<String> told = stories.computeIfAbsent(kind, absent -> new ArrayList<>());
        if (told.size() < STORIES) {
            String remark = (trail.isRetried() ? "It was retried. " : "")
                    + (kind == Standing.LOST && trail.wasSeen() ? "It was once seen. " : "")
                    + (kind == Standing.LOST ? doubtAboutLoss(trail) : "");
            told.add(book.story(write).orElseGet(() -> new Story(write)).tell(remark.strip()));
        }
    }

    private String doubtAboutLoss(Trail trail) {
        String silent = IntStream.range(0, book.participants)
                .filter(participant -> trail.holding(participant) == Holding.UNREADABLE)
                .mapToObj(this::name)
                .collect(Collectors.joining(" or "));
        return silent.isEmpty() ? "" : "It is partial instead if " + silent + " holds it, which is not known.";
    }

    private void nameIfUnreadable(int participant) {
        if (unread[participant] > 0) {
            findings.add(Finding.inconclusive(
                    "participant-unreadable",
                    "The participant " + name(participant) + " could not be read for "
                            + Numbers.counted(unread[participant], "write") + ": " + book.lastFailure(participant)));
        } else if (!book.showedAWrite(participant) && total(Outcome.ACKNOWLEDGED.toString()) > untracedAcknowledged) {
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
        return '"' + book.stores.names().get(participant) + '"';
    }
}
