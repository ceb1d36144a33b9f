package dev.proofload.atomicity.check;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the checks beside the load and the final sweep both know. They take turns, so it needs no lock. */
public final class Casebook {
    private static final int STORIES_OF_A_KIND = 1000;

    final Stores stores;
    final Patience patience;
    final Witness witness;
    final int participants;

    private final LongTable trails = new LongTable();
    private final Map<Long, Told> stories = new HashMap<>();
    private final Map<Standing, Integer> storyCounts = new EnumMap<>(Standing.class);
    private final Map<Long, Long> lastMissed = new HashMap<>();
    private final Set<Integer> showedAWrite = new HashSet<>();
    private final Map<Integer, String> lastFailure = new HashMap<>();

    private record Told(Standing kind, Story story) {}

    public Casebook(Stores stores, Patience patience, Witness witness) {
        this.stores = stores;
        this.patience = patience;
        this.witness = witness;
        this.participants = stores.names().size();
    }

    Trail trail(Write write) {
        return new Trail(trails.get(write.identity()));
    }

    void keep(Write write, Trail trail) {
        trails.put(write.identity(), trail.bits());
    }

    /** Only a write that is followed from its reply on can be timed. */
    void startTiming(Write write) {
        lastMissed.putIfAbsent(write.identity(), write.sent());
    }

    void stopTiming(Write write) {
        lastMissed.remove(write.identity());
    }

    /**
     * The trail after one reading from each participant.
     *
     * @param firstSeen a time no earlier than the one at which the write was first seen
     */
    Trail observe(Write write, Trail before, List<Reading> readings, long firstSeen, boolean afterLoad) {
        Trail trail = before;
        boolean overdue = false;
        long since = before.outcome() == Outcome.UNKNOWN ? firstSeen : write.answered();
        boolean anchored = before.outcome() != Outcome.UNKNOWN || before.wasSeen();
        for (int participant = 0; participant < participants; participant++) {
            Reading reading = readings.get(participant);
            trail = trail.read(participant, reading.holding());
            note(write, participant, reading);
            overdue |= anchored
                    && reading.started() - since > patience.settle()
                    && isAmiss(reading.holding(), before.outcome())
                    && (afterLoad || stores.listing(participant).isEmpty());
        }
        Standing standing = trail.standing(participants);
        time(write, standing, readings);
        tell(write, before, standing, readings);
        return overdue && standing.isAnomaly() ? trail.suspected() : trail;
    }

    boolean showedAWrite(int participant) {
        return showedAWrite.contains(participant);
    }

    String lastFailure(int participant) {
        return lastFailure.getOrDefault(participant, "");
    }

    Optional<Story> story(Write write) {
        return Optional.ofNullable(stories.get(write.identity())).map(Told::story);
    }

    private static boolean isAmiss(Holding holding, Outcome outcome) {
        return holding != Holding.UNREADABLE
                && holding != (outcome == Outcome.REFUSED ? Holding.ABSENT : Holding.PRESENT);
    }

    private void note(Write write, int participant, Reading reading) {
        if (reading.holding() == Holding.UNREADABLE) {
            if (stores.canTrace(write, participant)) {
                lastFailure.put(participant, reading.detail());
            }
        } else if (reading.holding() != Holding.ABSENT) {
            showedAWrite.add(participant);
        }
    }

    private void time(Write write, Standing standing, List<Reading> readings) {
        Long missed = lastMissed.isEmpty() ? null : lastMissed.get(write.identity());
        if (missed == null) {
            return;
        }
        if (standing == Standing.EVERYWHERE) {
            long seen = readings.stream().mapToLong(Reading::ended).max().orElseThrow();
            witness.visible(Math.max(0, missed - write.sent()), Math.max(0, seen - write.sent()));
            stopTiming(write);
        } else {
            readings.stream()
                    .filter(reading -> reading.holding() == Holding.ABSENT || reading.holding() == Holding.PREPARED)
                    .forEach(reading -> lastMissed.merge(write.identity(), reading.started(), Math::max));
        }
    }

    private void tell(Write write, Trail before, Standing standing, List<Reading> readings) {
        boolean wasAnomaly = before.standing(participants).isAnomaly();
        if (!standing.isAnomaly() && !wasAnomaly && stories.isEmpty()) {
            return;
        }
        Told told = stories.get(write.identity());
        if (told == null && standing.isAnomaly() && storyCounts.getOrDefault(standing, 0) < STORIES_OF_A_KIND) {
            told = new Told(standing, new Story(write));
            stories.put(write.identity(), told);
            storyCounts.merge(standing, 1, Integer::sum);
        }
        for (int participant = 0; participant < participants; participant++) {
            String name = stores.names().get(participant);
            Reading reading = readings.get(participant);
            if (told != null) {
                told.story().add(name, reading);
            }
            if (wasAnomaly ? reading.holding() != before.holding(participant) : standing.isAnomaly()) {
                witness.read(write, name, reading);
            }
        }
        if (told != null && (standing == Standing.EVERYWHERE || standing == Standing.NOWHERE)) {
            stories.remove(write.identity());
            storyCounts.merge(told.kind(), -1, Integer::sum);
        }
    }
}
