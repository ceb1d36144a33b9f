package dev.proofload.invariants;

import static dev.proofload.stores.Outcome.ACKNOWLEDGED;
import static dev.proofload.stores.Outcome.REFUSED;
import static dev.proofload.stores.Outcome.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.check.HistoryCheck;
import dev.proofload.invariants.check.Story;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.stores.Outcome;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule at its edge, in pairs of a history that holds and one that does not. */
class InvariantRulesTest {
    private static final InvariantRule STOCK = InvariantRule.of("stock", InvariantKind.COUNTER);
    private static final InvariantRule BANK =
            new InvariantRule("bank", InvariantKind.COUNTER, Optional.of(BigDecimal.ZERO), true, Duration.ZERO);
    private static final InvariantRule SEATS = InvariantRule.of("seats", InvariantKind.UNIQUE);
    private static final InvariantRule MEMO = InvariantRule.of("memo", InvariantKind.REGISTER);

    @ParameterizedTest
    @CsvSource({"196, keysWrong 1 off 1", "197, held", "202, held", "582, keysWrong 1 off 380"})
    void aCounterEndsWithinWhatItsUnknownChangesAllow(String last, String expected) {
        ScriptedHistory history = new ScriptedHistory(STOCK)
                .first("bolts", "1000")
                .times(800, ACKNOWLEDGED, "add bolts -1")
                .times(50, REFUSED, "add bolts -1")
                .times(3, UNKNOWN, "add bolts -1")
                .times(1, UNKNOWN, "add bolts 2");

        assertThat(result(history.last("bolts", last).check())).isEqualTo(expected);
    }

    @Test
    void aLostUpdateIsToldWithItsRangeAndTheFirstChangesThatOverlapped() {
        Story story = new ScriptedHistory(STOCK)
                .first("bolts", "10")
                .ok(1, 2, "add bolts -1")
                .ok(3, 6, "add bolts -1")
                .ok(4, 7, "add bolts -1")
                .operation(8, 9, UNKNOWN, "add bolts -1")
                .last("bolts", "8")
                .check()
                .stories()
                .get(0);

        assertThat(story.text())
                .startsWith("Key \"bolts\" began at 10. With 3 acknowledged changes (-3 in all) and 1 unknown one, it"
                        + " had to end between 6 and 7. It ended at 8, which is 1 too high.")
                .contains("lost update");
        assertThat(StoryForms.operations(story).lines().skip(1).map(String::strip))
                .containsExactly(
                        "In ms after 1970-01-01 00:00:00.001 UTC:",
                        "0.00 to 1.00  user 1  Step: add -1, acknowledged",
                        "* 2.00 to 5.00  user 2  Step: add -1, acknowledged",
                        "* 3.00 to 6.00  user 3  Step: add -1, acknowledged",
                        "7.00 to 8.00  user 4  Step: add -1, unknown");
    }

    @ParameterizedTest
    @CsvSource({"connection-refused, REFUSED", "503, UNKNOWN"})
    void changesThatAreMissingAfterAnOutageAreToldAsLostInIt(String answer, Outcome outcome) {
        ScriptedHistory history = new ScriptedHistory(STOCK)
                .first("bolts", "10")
                .ok(1, 3, "add bolts -1")
                .ok(2, 4, "add bolts -1")
                .answered(answer, 5, 6, outcome, "add bolts -1")
                .ok(7, 8, "add bolts -1");
        Story story = history.last("bolts", "9").check().stories().get(0);

        assertThat(story.text())
                .contains("The 2 changes acknowledged before the target was first unavailable may have been lost");
        assertThat(StoryForms.operations(story).lines().map(String::strip).filter(line -> line.startsWith("*")))
                .satisfiesExactly(
                        line -> assertThat(line).contains("user 2"),
                        line -> assertThat(line).contains("user 3", answer));
    }

    @Test
    void aChangeThatWasNeverSentIsNoSuspect() {
        ScriptedHistory history = new ScriptedHistory(STOCK)
                .first("bolts", "10")
                .ok(1, 2, "add bolts -1")
                .answered("connection-refused", 3, 4, REFUSED, "add bolts -1");

        assertThat(history.last("bolts", "8").check().stories().get(0).text())
                .contains("applied twice")
                .doesNotContain("refused", "crash");
    }

    @ParameterizedTest
    @CsvSource({"9007199254740993.30, held", "9007199254740993.31, keysWrong 1 off 0.01"})
    void decimalsAreExact(String last, String expected) {
        ScriptedHistory history =
                new ScriptedHistory(STOCK).first("a", "9007199254740993").times(3, ACKNOWLEDGED, "add a 0.1");

        assertThat(result(history.last("a", last).check())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"2, -2, held", "1, -2, belowMin 1", "-5, 1, held", "-5, -1, belowMin 1"})
    void aKeyMayNotFallBelowItsMin(int first, int change, String expected) {
        ScriptedHistory history =
                new ScriptedHistory(BANK).first("a", "" + first).ok(1, 2, "add a " + change);

        assertThat(result(history.last("a", "" + (first + change)).check())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"10, 15, held", "7, 18, held", "7, 15, sumDrift 3", "10, 18, sumDrift 3"})
    void anUnknownTransferIsWholeOrAbsent(String from, String to, String expected) {
        ScriptedHistory history = new ScriptedHistory(BANK)
                .first("a", "10")
                .first("b", "10")
                .ok(1, 2, "add b 5")
                .operation(3, 4, UNKNOWN, "add a -3", "add b 3");

        assertThat(result(history.last("a", from).last("b", to).check())).isEqualTo(expected);
    }

    @Test
    void aKeyThatWasNotReadIsInDoubtAndHidesNoOtherKeysAnomaly() {
        CheckedInvariant checked = new ScriptedHistory(BANK)
                .first("a", "10")
                .first("b", "10")
                .ok(1, 2, "add a -1", "add b -1", "add c 2")
                .last("a", "10")
                .last(KeyReading.unreadable("bank", "b", "503"))
                .check();

        assertThat(checked.figures()).hasToString("{keysWrong=1, off=1, belowMin=0}");
        assertThat(checked.doubts())
                .anyMatch(doubt -> doubt.contains("key \"b\", after the load: 503"))
                .anyMatch(doubt -> doubt.startsWith("1 key lacked a reading before or after the load (key \"c\")"));
    }

    @Test
    void aHistoryThatCouldShowNothingIsInDoubt() {
        ScriptedHistory refused = new ScriptedHistory(STOCK).first("a", "0").times(5, REFUSED, "add a -1");

        assertThat(result(refused.last("a", "0").check())).startsWith("None of its operations was acknowledged");
        assertThat(result(new ScriptedHistory(MEMO).ok(1, 2, "write a x").check()))
                .startsWith("No read was");
        assertThat(result(new ScriptedHistory(MEMO).ok(1, 2, "read a x").check()))
                .startsWith("No write was");
        assertThat(result(new ScriptedHistory(SEATS).ok(1, 2, "claim a -").check()))
                .contains("claimed a value");
    }

    @Test
    void onlyTwoAcknowledgedOperationsUnderOneKeyMakeADuplicate() {
        ScriptedHistory history = new ScriptedHistory(SEATS)
                .ok(1, 2, "claim noon 7", "claim noon 7")
                .ok(3, 4, "claim evening 7")
                .ok(3, 4, "claim 7 noon")
                .operation(3, 4, UNKNOWN, "claim noon 7")
                .operation(3, 4, REFUSED, "claim noon 7");

        assertThat(result(history.check())).isEqualTo("held");
        CheckedInvariant twice = history.ok(5, 6, "claim noon 7").check();
        assertThat(result(twice)).isEqualTo("duplicateClaims 1");
        assertThat(twice.stories().get(0).text()).contains("\"7\"", "user 1", "user 6", "began 3 ms after the first");
    }

    @ParameterizedTest
    @CsvSource({
        "2, 3, 4, 5,  0, staleReads 1",
        "3, 3, 4, 5,  0, held",
        "2, 3, 4, 4,  0, held",
        "2, 3, 4, 14, 10, held",
        "2, 3, 4, 15, 10, staleReads 1"
    })
    void aReadIsStaleOnlyBeyondEveryTie(int oldEnd, int newStart, int newEnd, int read, int after, String expected) {
        InvariantRule rule =
                new InvariantRule("memo", InvariantKind.REGISTER, Optional.empty(), false, Duration.ofMillis(after));
        ScriptedHistory history = new ScriptedHistory(rule)
                .ok(1, oldEnd, "write a old")
                .ok(newStart, newEnd, "write a new")
                .ok(read, 20, "read a old");

        assertThat(result(history.check())).isEqualTo(expected);
    }

    @Test
    void anUnknownWriteNeverEndsButCountsOnceItIsRead() {
        ScriptedHistory history = new ScriptedHistory(MEMO)
                .operation(1, 2, UNKNOWN, "write a late")
                .ok(3, 4, "write a one")
                .operation(5, 6, UNKNOWN, "write a two")
                .ok(7, 8, "read a one")
                .ok(9, 10, "read a two")
                .ok(11, 12, "read a late");

        assertThat(result(history.check())).isEqualTo("held");
        assertThat(history.ok(13, 14, "read a one").check().stories())
                .singleElement()
                .extracting(Story::text)
                .isEqualTo("Under key \"a\", user 7 (Step) found \"one\", which user 2 (Step) had written. But user 3"
                        + " (Step) later wrote \"two\", and that was read by user 5 (Step) 3 ms before this read began."
                        + " The read had to find \"two\" or a newer value.");
    }

    @ParameterizedTest
    @CsvSource({
        "1, read a -, held",
        "1, read a before, held",
        "6, read a -, staleReads 1",
        "6, read a before, staleReads 1",
        "6, read b before, held",
        "1, read a x, unwrittenReads 1",
        "2, read a x, held",
        "6, read a refused, unwrittenReads 1"
    })
    void aValueIsOldestOrUnwritten(int at, String read, String expected) {
        ScriptedHistory history =
                new ScriptedHistory(MEMO).ok(3, 4, "write a x").operation(3, 4, REFUSED, "write a refused");

        assertThat(result(history.ok(at, at + 1, read).check())).isEqualTo(expected);
    }

    @Test
    void theFinalReadingShowsALostWrite() {
        ScriptedHistory history =
                new ScriptedHistory(MEMO).ok(1, 2, "write a x").ok(1, 2, "write b y");

        assertThat(history.last("a", "x").last("b", null).check().stories())
                .singleElement()
                .satisfies(
                        story -> assertThat(story.text()).contains("\"b\", the final reading found nothing", "lost"));
    }

    @Test
    void aValueThatIsNotUniqueRaisesNoAlarm() {
        ScriptedHistory twice = new ScriptedHistory(MEMO)
                .ok(1, 2, "write a x")
                .ok(3, 4, "write a y")
                .ok(5, 6, "write a x");
        ScriptedHistory fromBefore = new ScriptedHistory(MEMO).first("a", "x").ok(9, 10, "write a x");
        ScriptedHistory afterRefusal =
                new ScriptedHistory(MEMO).operation(1, 2, REFUSED, "write a x").ok(3, 4, "write a x");

        assertThat(result(twice.ok(7, 8, "read a x").check())).contains("written more than once");
        assertThat(result(fromBefore.ok(7, 8, "read a x").check())).contains("written more than once");
        assertThat(result(new ScriptedHistory(MEMO)
                        .ok(1, 2, "write a x")
                        .first(3, "a", "x")
                        .ok(7, 8, "read a x")
                        .check()))
                .as("written by the set-up")
                .isEqualTo("held");
        assertThat(result(afterRefusal.ok(7, 8, "read a x").check())).isEqualTo("held");
    }

    @Test
    void enginesShareCountersAndClaimsButNoClock() {
        ScriptedHistory counted =
                new ScriptedHistory(STOCK, 0, 2).first("a", "5").ok(1, 2, "add a -1");
        ScriptedHistory writer =
                new ScriptedHistory(MEMO, 0, 2).ok(11, 12, "write a x").ok(13, 14, "write a y");
        ScriptedHistory reader = new ScriptedHistory(MEMO, 1, 2)
                .ok(1, 2, "read a x")
                .ok(50, 51, "read a x")
                .ok(52, 53, "read a y");

        assertThat(result(counted.last("a", "3").check(new ScriptedHistory(STOCK, 1, 2).ok(1, 2, "add a -1"))))
                .isEqualTo("held");
        assertThat(result(counted.check())).contains("an engine is lost");
        assertThat(result(new ScriptedHistory(SEATS, 0, 2)
                        .ok(1, 2, "claim a 7")
                        .check(new ScriptedHistory(SEATS, 1, 2).ok(1, 2, "claim a 7"))))
                .isEqualTo("duplicateClaims 1");
        assertThat(result(writer.check(reader))).isEqualTo("held");
        assertThat(result(writer.check(reader.ok(54, 55, "read a x")))).isEqualTo("staleReads 1");
    }

    @Test
    void aHistoryBeyondTheMemoryIsInDoubt() throws IOException {
        ScriptedHistory history = new ScriptedHistory(SEATS);
        IntStream.range(0, 5000).forEach(number -> history.ok(number, number, "claim a " + number));

        assertThat(result(HistoryCheck.check(List.of(history.source()), 50_000, (figure, write) -> {})
                        .get(0)))
                .contains("too large");
        assertThat(result(HistoryCheck.check(List.of(history.source()), 5000 * 40, (figure, write) -> {})
                        .get(0)))
                .isEqualTo("held");
    }

    /** The figures above 0, or else the doubts. */
    private static String result(CheckedInvariant checked) {
        String broken = checked.figures().entrySet().stream()
                .filter(figure -> figure.getValue().signum() != 0)
                .map(figure -> figure.getKey() + " " + figure.getValue())
                .collect(Collectors.joining(" "));
        return !broken.isEmpty() ? broken : checked.doubts().isEmpty() ? "held" : String.join(" ", checked.doubts());
    }
}
