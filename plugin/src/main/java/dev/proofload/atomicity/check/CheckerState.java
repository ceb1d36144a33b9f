package dev.proofload.atomicity.check;

import dev.proofload.stores.LongTable;
import dev.proofload.stores.Outcome;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the checks beside the load and the final sweep both know. They take turns, so it needs no lock. */
public final class CheckerState {
    private static final int HISTORIES_OF_A_KIND = 1000;

    final Stores stores;
    final SettleTimes settleTimes;
    final CheckListener checkListener;
    final int participants;

    private final LongTable writeStates = new LongTable();
    private final Map<Long, KeptHistory> histories = new HashMap<>();
    private final Map<WriteStatus, Integer> historyCounts = new EnumMap<>(WriteStatus.class);
    private final Map<Long, Long> lastMissed = new HashMap<>();
    private final Set<Integer> showedAWrite = new HashSet<>();
    private final Map<Integer, String> lastFailure = new HashMap<>();

    private record KeptHistory(WriteStatus kind, WriteHistory history) {}

    public CheckerState(Stores stores, SettleTimes settleTimes, CheckListener checkListener) {
        this.stores = stores;
        this.settleTimes = settleTimes;
        this.checkListener = checkListener;
        this.participants = stores.names().size();
    }

    WriteState writeState(Write write) {
        return new WriteState(writeStates.get(write.identity()));
    }

    void keep(Write write, WriteState writeState) {
        writeStates.put(write.identity(), writeState.bits());
    }

    /** Only a write that is followed from its reply on can be timed. */
    void startTiming(Write write) {
        lastMissed.putIfAbsent(write.identity(), write.sent());
    }

    void stopTiming(Write write) {
        lastMissed.remove(write.identity());
    }

    /**
     * The state after one reading from each participant.
     *
     * @param firstSeen a time no earlier than the one at which the write was first seen
     */
    WriteState observe(Write write, WriteState before, List<Reading> readings, long firstSeen, boolean afterLoad) {
        WriteState writeState = before;
        boolean overdue = false;
        long since = before.outcome() == Outcome.UNKNOWN ? firstSeen : write.answered();
        boolean anchored = before.outcome() != Outcome.UNKNOWN || before.wasSeen();
        for (int participant = 0; participant < participants; participant++) {
            Reading reading = readings.get(participant);
            writeState = writeState.read(participant, reading.presence());
            note(write, participant, reading);
            overdue |= anchored
                    && reading.started() - since > settleTimes.settle()
                    && isUnexpected(reading.presence(), before.outcome())
                    && (afterLoad || stores.listing(participant).isEmpty());
        }
        WriteStatus status = writeState.status(participants);
        time(write, status, readings);
        keepHistory(write, before, status, readings);
        return overdue && status.isAnomaly() ? writeState.suspected() : writeState;
    }

    boolean showedAWrite(int participant) {
        return showedAWrite.contains(participant);
    }

    String lastFailure(int participant) {
        return lastFailure.getOrDefault(participant, "");
    }

    Optional<WriteHistory> history(Write write) {
        return Optional.ofNullable(histories.get(write.identity())).map(KeptHistory::history);
    }

    private static boolean isUnexpected(Presence presence, Outcome outcome) {
        return presence != Presence.UNREADABLE
                && presence != (outcome == Outcome.REFUSED ? Presence.ABSENT : Presence.PRESENT);
    }

    private void note(Write write, int participant, Reading reading) {
        if (reading.presence() == Presence.UNREADABLE) {
            if (stores.canTrace(write, participant)) {
                lastFailure.put(participant, reading.detail());
            }
        } else if (reading.presence() != Presence.ABSENT) {
            showedAWrite.add(participant);
        }
    }

    private void time(Write write, WriteStatus status, List<Reading> readings) {
        Long missed = lastMissed.isEmpty() ? null : lastMissed.get(write.identity());
        if (missed == null) {
            return;
        }
        if (status == WriteStatus.EVERYWHERE) {
            long seen = readings.stream().mapToLong(Reading::ended).max().orElseThrow();
            checkListener.visible(Math.max(0, missed - write.sent()), Math.max(0, seen - write.sent()));
            stopTiming(write);
        } else {
            readings.stream()
                    .filter(reading -> reading.presence() == Presence.ABSENT || reading.presence() == Presence.PREPARED)
                    .forEach(reading -> lastMissed.merge(write.identity(), reading.started(), Math::max));
        }
    }

    private void keepHistory(Write write, WriteState before, WriteStatus status, List<Reading> readings) {
        boolean wasAnomaly = before.status(participants).isAnomaly();
        if (!status.isAnomaly() && !wasAnomaly && histories.isEmpty()) {
            return;
        }
        KeptHistory kept = histories.get(write.identity());
        if (kept == null && status.isAnomaly() && historyCounts.getOrDefault(status, 0) < HISTORIES_OF_A_KIND) {
            kept = new KeptHistory(status, new WriteHistory(write));
            histories.put(write.identity(), kept);
            historyCounts.merge(status, 1, Integer::sum);
        }
        for (int participant = 0; participant < participants; participant++) {
            String name = stores.names().get(participant);
            Reading reading = readings.get(participant);
            if (kept != null) {
                kept.history().add(name, reading);
            }
            if (wasAnomaly ? reading.presence() != before.presence(participant) : status.isAnomaly()) {
                checkListener.read(write, name, reading);
            }
        }
        if (kept != null && (status == WriteStatus.EVERYWHERE || status == WriteStatus.NOWHERE)) {
            histories.remove(write.identity());
            historyCounts.merge(kept.kind(), -1, Integer::sum);
        }
    }
}
