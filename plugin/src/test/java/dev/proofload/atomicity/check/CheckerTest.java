package dev.proofload.atomicity.check;

import static dev.proofload.atomicity.check.Presence.ABSENT;
import static dev.proofload.atomicity.check.Presence.PRESENT;
import static dev.proofload.atomicity.check.Presence.UNREADABLE;
import static dev.proofload.atomicity.check.Simulation.RECOVERY;
import static dev.proofload.atomicity.check.Simulation.SETTLE;
import static dev.proofload.atomicity.check.Simulation.always;
import static dev.proofload.stores.Outcome.ACKNOWLEDGED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.Finding;
import dev.proofload.stores.Outcome;
import java.util.EnumSet;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
    private final Simulation world = new Simulation(2, new Random(1));

    @ParameterizedTest
    @CsvSource({
        "REFUSED, DIVERGENT, PREPARED, ABORTED_VISIBLE",
        "ACKNOWLEDGED, DIVERGENT, DUPLICATE, DIVERGENT",
        "ACKNOWLEDGED, DUPLICATE, PREPARED, DUPLICATE",
        "UNKNOWN, PRESENT, PREPARED, IN_DOUBT",
        "REFUSED, ABSENT, PREPARED, IN_DOUBT",
        "UNKNOWN, PRESENT, ABSENT, PARTIAL",
        "ACKNOWLEDGED, ABSENT, ABSENT, LOST",
        "UNKNOWN, ABSENT, ABSENT, NOWHERE",
        "UNKNOWN, PRESENT, PRESENT, EVERYWHERE",
        "ACKNOWLEDGED, ABSENT, UNREADABLE, LOST",
        "UNKNOWN, ABSENT, UNREADABLE, UNCHECKED",
        "ACKNOWLEDGED, PRESENT, UNREADABLE, UNCHECKED",
        "REFUSED, PRESENT, UNREADABLE, ABORTED_VISIBLE"
    })
    void theFirstAnomalyThatAppliesCounts(Outcome outcome, Presence one, Presence other, WriteStatus expected) {
        assertThat(WriteStatus.of(outcome, false, false, EnumSet.of(one, other)))
                .isEqualTo(expected);
    }

    @Test
    void withNothingToRereadTheSweepEndsAtOnce() {
        healthy();
        assertThat(world.check(0).total("checked")).isOne();
        assertThat(world.now()).isLessThan(20);
    }

    @Test
    void onlyAWriteThatIsMissedAfterSettleIsLate() {
        world.write(10, ACKNOWLEDGED, always(PRESENT), from(10 + SETTLE));
        world.write(10, ACKNOWLEDGED, always(PRESENT), from(10 + 3 * SETTLE));
        SweepCounts sweepCounts = world.check(2000);
        assertThat(sweepCounts.total("late")).isOne();
        assertThat(sweepCounts.total("partial")).isZero();
    }

    @Test
    void theTimeUntilVisibleLiesBetweenItsBounds() {
        world.write(10, ACKNOWLEDGED, from(50), from(405));
        world.check(2000);
        assertThat(world.visible).hasSize(1);
        assertThat(world.visible.get(0)[0]).isBetween(290L, 400L);
        assertThat(world.visible.get(0)[1]).isBetween(400L, 510L);
    }

    @Test
    void aStoreThatIsWipedAfterItShowedEverythingIsFound() {
        world.write(10, ACKNOWLEDGED, always(PRESENT), until(500));
        assertThat(world.check(600).total("partial")).isOne();
    }

    @Test
    void anUnknownWriteThatWasOnceSeenAndIsGoneIsLost() {
        world.write(10, Outcome.UNKNOWN, until(500), until(500));
        SweepCounts sweepCounts = world.check(600);
        assertThat(sweepCounts.total("lost")).isOne();
        assertThat(sweepCounts.examples(WriteStatus.LOST).get(0)).contains("once seen", "a did not hold it");
    }

    @Test
    void aRecoveryThatKeepsMakingProgressIsWaitedFor() {
        for (int write = 0; write < 6; write++) {
            world.write(10, ACKNOWLEDGED, always(PRESENT), from(write * RECOVERY * 9 / 10));
        }
        SweepCounts sweepCounts = world.check(0);
        assertThat(sweepCounts.total("partial")).isZero();
        assertThat(sweepCounts.total("checked")).isEqualTo(6);
    }

    @Test
    void participantsThatNeverComeToRestAreInconclusive() {
        healthy();
        world.write(10, ACKNOWLEDGED, time -> time / 500 % 2 == 0 ? PRESENT : Presence.PREPARED, always(ABSENT));
        SweepCounts sweepCounts = world.check(0);
        assertThat(sweepCounts.findings()).extracting(Finding::code).containsExactly("still-changing");
        assertThat(sweepCounts.total("checked")).isOne();
        assertThat(world.now()).isBetween(10 * RECOVERY, 12 * RECOVERY);
    }

    @ParameterizedTest
    @CsvSource({"ABSENT, never showed any write", "UNREADABLE, could not be read"})
    void aParticipantThatShowsNothingIsNamedAndBlamedForNoAnomaly(Presence presence, String words) {
        world.write(10, ACKNOWLEDGED, always(PRESENT), always(presence));
        SweepCounts sweepCounts = world.check(0);
        assertThat(sweepCounts.total("partial") + sweepCounts.total("checked")).isZero();
        assertThat(sweepCounts.findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("\"b\"", words);
    }

    @Test
    void aParticipantThatComesBackWithinRecoveryIsRead() {
        world.write(10, ACKNOWLEDGED, always(PRESENT), time -> time < RECOVERY / 2 ? UNREADABLE : PRESENT);
        SweepCounts sweepCounts = world.check(0);
        assertThat(sweepCounts.findings()).isEmpty();
        assertThat(sweepCounts.total("checked")).isOne();
    }

    @Test
    void aListingOfTheNewestWritesMayBeCapped() {
        assertCapped(listed(new Stores.Listing(37, false, false, false), write -> write >= 23), "oldest");
    }

    @Test
    void aListingOfARoundSizeMayBeCapped() {
        assertCapped(listed(new Stores.Listing(50, false, false, false), write -> write % 6 > 0), "exactly 50");
    }

    @Test
    void aListingThatTellsOfMoreIsCappedWhateverWasDeclared() {
        assertCapped(listed(new Stores.Listing(54, false, true, true), write -> write % 10 > 0), "more entries");
    }

    @ParameterizedTest
    @CsvSource({"54, false, false", "50, true, false", "50, false, true"})
    void whatACompleteListingLacksIsMissing(long size, boolean shrank, boolean declared) {
        SweepCounts sweepCounts = listed(new Stores.Listing(size, shrank, false, declared), write -> write % 10 > 0);
        assertThat(sweepCounts.total("partial")).isEqualTo(6);
        assertThat(sweepCounts.findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ABSENT, listing-may-be-capped", "UNREADABLE, participant-unreadable"})
    void aParticipantThatCannotTellHidesNothingThatAnotherProves(Presence other, String doubt) {
        world.listings.put(1, new Stores.Listing(100, false, false, false));
        for (int write = 0; write < 209; write++) {
            boolean kept = write < 100;
            world.write(10 + write, ACKNOWLEDGED, always(kept ? PRESENT : ABSENT), always(kept ? PRESENT : other));
        }

        SweepCounts sweepCounts = world.check(0);

        assertThat(sweepCounts.total("lost")).isEqualTo(109);
        assertThat(sweepCounts.examples(WriteStatus.LOST).get(0)).contains("partial instead if \"b\" holds it");
        assertThat(sweepCounts.findings()).extracting(Finding::code).containsExactly(doubt);
    }

    @ParameterizedTest
    @CsvSource({"false, 1, 0", "true, 0, 1"})
    void aWriteThatOnlyAListingMissesAfterSettleIsNotKnownToBeOnTime(boolean listing, int late, int skipped) {
        if (listing) {
            world.listings.put(1, new Stores.Listing(2, false, false, false));
        }
        healthy();
        world.write(10, ACKNOWLEDGED, always(PRESENT), from(10 + 3 * SETTLE));

        assertThat(world.check(2000).total("late")).isEqualTo(late);
        assertThat(world.skipped).isEqualTo(skipped);
    }

    private SweepCounts listed(Stores.Listing listing, IntPredicate holds) {
        world.listings.put(1, listing);
        IntStream.range(0, 60)
                .forEach(write -> world.write(
                        10 + write, ACKNOWLEDGED, always(PRESENT), always(holds.test(write) ? PRESENT : ABSENT)));
        return world.check(0);
    }

    private static void assertCapped(SweepCounts sweepCounts, String sign) {
        assertThat(sweepCounts.total("partial")).isZero();
        assertThat(sweepCounts.findings())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("capped", sign);
    }

    private void healthy() {
        world.write(10, ACKNOWLEDGED, always(PRESENT), always(PRESENT));
    }

    private static LongFunction<Presence> from(long moment) {
        return time -> time >= moment ? PRESENT : ABSENT;
    }

    private static LongFunction<Presence> until(long moment) {
        return time -> time < moment ? PRESENT : ABSENT;
    }
}
