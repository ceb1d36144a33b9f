package dev.proofload.atomicity.check;

import static dev.proofload.atomicity.check.Simulation.RECOVERY;
import static dev.proofload.atomicity.check.Simulation.phases;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.stores.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The checker against a simulated coordinator, with random delays, crashes, retries and read timings. */
class CheckerPropertyTest {
    @Test
    void aHundredThousandCorrectHistoriesRaiseNoAlarm() {
        long late = 0;
        for (int seed = 0; seed < 100_000; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            Simulation world = world(random);
            int writes = 1 + addCorrectWrites(world, random, random.nextInt(4));
            SweepCounts sweepCounts = world.check(0);
            if (anomalies(sweepCounts).size() + sweepCounts.findings().size() > 0
                    || sweepCounts.total("checked") != writes) {
                throw new AssertionError("seed " + seed + ": " + sweepCounts.byUsers() + sweepCounts.findings());
            }
            late += sweepCounts.total("late");
        }
        assertThat(late).as("writes that were slow enough to be suspected").isGreaterThan(10_000);
    }

    @Property(tries = 3000, seed = "6")
    void everyPlantedFaultIsCountedOnceUnderItsOwnName(@ForAll long seed) {
        Random random = new Random(seed);
        Simulation world = world(random);
        int writes = 1 + addCorrectWrites(world, random, random.nextInt(10));
        Map<WriteStatus, Long> planted = new EnumMap<>(WriteStatus.class);
        for (int fault = random.nextInt(6); fault >= 0; fault--, writes++) {
            WriteStatus kind = WriteStatus.ANOMALIES.get(random.nextInt(WriteStatus.ANOMALIES.size()));
            plant(world, random, kind);
            planted.merge(kind, 1L, Long::sum);
        }
        SweepCounts sweepCounts = world.check(0);
        assertThat(anomalies(sweepCounts)).isEqualTo(planted);
        assertThat(sweepCounts.total("checked")).isEqualTo(writes);
        assertThat(sweepCounts.findings()).isEmpty();
    }

    /** It has one committed write, since a participant that never shows any is rightly doubted. */
    private static Simulation world(Random random) {
        Simulation world = new Simulation(2 + random.nextInt(2), random);
        world.shaky = true;
        world.write(10, Outcome.ACKNOWLEDGED, ending(world, random, 10, Presence.PRESENT));
        return world;
    }

    private static int addCorrectWrites(Simulation world, Random random, int count) {
        for (int write = 0; write < count; write++) {
            long answered = 10 + random.nextInt(1500);
            boolean commits = random.nextInt(3) > 0;
            boolean crashes = random.nextInt(3) == 0;
            boolean retried = random.nextInt(5) == 0;
            Presence end = !commits
                    ? Presence.ABSENT
                    : retried && random.nextBoolean() ? Presence.DUPLICATE : Presence.PRESENT;
            Outcome told = crashes ? Outcome.UNKNOWN : commits ? Outcome.ACKNOWLEDGED : Outcome.REFUSED;
            String id = world.write(answered, told, ending(world, random, answered, end));
            if (retried) {
                world.attempt(id, random.nextLong(answered), random.nextBoolean() ? Outcome.REFUSED : Outcome.UNKNOWN);
            }
        }
        return count;
    }

    private static void plant(Simulation world, Random random, WriteStatus kind) {
        long answered = 10 + random.nextInt(1500);
        boolean absent = kind == WriteStatus.LOST || (kind == WriteStatus.ABORTED_VISIBLE && random.nextBoolean());
        List<LongFunction<Presence>> held =
                ending(world, random, answered, absent ? Presence.ABSENT : Presence.PRESENT);
        Presence odd = switch (kind) {
            case ABORTED_VISIBLE -> Presence.PRESENT;
            case DIVERGENT -> Presence.DIVERGENT;
            case DUPLICATE -> Presence.DUPLICATE;
            case IN_DOUBT -> Presence.PREPARED;
            default -> Presence.ABSENT;
        };
        held.set(
                random.nextInt(held.size()),
                ending(world, random, answered, odd).get(0));
        Outcome told = kind == WriteStatus.LOST || random.nextBoolean() ? Outcome.ACKNOWLEDGED : Outcome.UNKNOWN;
        world.write(answered, kind == WriteStatus.ABORTED_VISIBLE ? Outcome.REFUSED : told, held);
    }

    /** Each participant decides before the answer, or up to just under recovery after it. */
    private static List<LongFunction<Presence>> ending(Simulation world, Random random, long answered, Presence end) {
        List<LongFunction<Presence>> held = new ArrayList<>();
        for (int participant = 0; participant < world.names().size(); participant++) {
            long decided = answered + (random.nextBoolean() ? -2 : random.nextLong(RECOVERY));
            held.add(phases(decided - random.nextLong(RECOVERY), decided, end));
        }
        return held;
    }

    private static Map<WriteStatus, Long> anomalies(SweepCounts sweepCounts) {
        return WriteStatus.ANOMALIES.stream()
                .filter(kind -> sweepCounts.total(kind.key()) > 0)
                .collect(Collectors.toMap(kind -> kind, kind -> sweepCounts.total(kind.key())));
    }
}
