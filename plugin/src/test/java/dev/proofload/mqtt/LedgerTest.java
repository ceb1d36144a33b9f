package dev.proofload.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import dev.proofload.results.Finding;
import dev.proofload.results.Measures;
import dev.proofload.results.Role;
import dev.proofload.results.Tally;
import dev.proofload.run.Run;
import dev.proofload.settings.Secrets;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Verdict;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ledger without a network: a test decides what arrives. */
class LedgerTest {
    private Run run;
    private Ledger ledger;
    private Subscriptions session;
    private Stamper publisher;

    @Property(seed = "1", tries = 50)
    void anyMixOfDropsRepeatsAndSwapsIsCountedExactly(@ForAll long seed) {
        open(1000, "t/#", 1);
        Random random = new Random(seed);
        long[] planted = new long[3];
        for (int pair = 0; pair < 100; pair++) {
            Mqtt5Publish first = send("t/" + pair % 3, 1).packet();
            Mqtt5Publish second = send("t/" + pair % 3, 1).packet();
            int fault = random.nextInt(6);
            List<List<Mqtt5Publish>> arrivals =
                    List.of(List.of(first), List.of(first, second, first), List.of(second, first));
            (fault < 3 ? arrivals.get(fault) : List.of(first, second)).forEach(session::arrived);
            if (fault < 3) {
                planted[fault]++;
            }
        }
        ledger.settle();
        assertThat(totals(Counts.LOST, Counts.DUPLICATED, Counts.REORDERED))
                .containsExactly(planted[0], planted[1], planted[2]);
    }

    @Test
    void aFailedPublishMayArriveOrNot() {
        open(1000, "t", 1);
        Stamper.Entered arrives = send("t", 1);
        arrives.withdraw().run();
        send("t", 1).withdraw().run();
        session.arrived(arrives.packet());
        ledger.settle();
        assertThat(totals(Counts.RECEIVED, Counts.LOST, Counts.DUPLICATED)).containsExactly(1L, 0L, 0L);
    }

    @Test
    void lossIsJudgedAtTheLowerOfPublishedAndGrantedQos() {
        open(1000, "t", 0);
        send("t", 2);
        ledger.settle();
        assertThat(totals(Counts.LOST, Counts.LOST_RELIABLE)).containsExactly(1L, 0L);
    }

    @Test
    void whatWasSentBeforeTheSubscriptionOrToSystemTopicsIsNotExpected() {
        open(1000, "#", 1);
        Mqtt5Publish early = send("$own/t", 1).packet();
        session.confirmed(MqttTopicFilter.of("$own/t"), 1);
        session.arrived(early);
        ledger.settle();
        assertThat(totals(Counts.UNEXPECTED, Counts.LOST, Counts.DUPLICATED)).containsExactly(1L, 0L, 0L);
    }

    @Test
    void aCopyForwardedToAnotherTopicIsForeign() {
        open(1000, "#", 1);
        Mqtt5Publish original = send("in", 1).packet();
        session.arrived(original);
        assertThat(session.arrived(original.extend().topic("out").build())).isNegative();
        assertThat(totals(Counts.RECEIVED, Counts.FOREIGN, Counts.DUPLICATED)).containsExactly(1L, 1L, 0L);
    }

    @Test
    void theEndOfASessionExcusesTheTailButNotAGap() {
        open(1000, "t", 1);
        send("t", 1);
        session.arrived(send("t", 1).packet());
        send("t", 1);
        session.sessionEnded();
        assertThat(totals(Counts.LOST, Counts.ABANDONED)).containsExactly(1L, 1L);
    }

    @Test
    void aFullLedgerSaysSoAndCallsNothingLostOrRepeated() {
        open(320, "t", 1);
        IntStream.range(0, 1000)
                .mapToObj(unused -> send("t", 1).packet())
                .toList()
                .forEach(session::arrived);
        ledger.settle();
        List<Long> totals = totals(Counts.RECEIVED, Counts.FORGOTTEN, Counts.LOST, Counts.DUPLICATED);
        assertThat(totals.get(0)).isBetween(1L, 320L);
        assertThat(totals).endsWith(1000 - totals.get(0), 0L, 0L);
        assertThat(run.summary().orElseThrow().findings())
                .extracting(Finding::code)
                .contains("mqtt-backlog");
    }

    @ParameterizedTest
    @CsvSource({"NOTE, FAIL", "GENERATOR_LIMIT, INCONCLUSIVE"})
    void lossProvesNothingWhenTheGeneratorWasTheLimit(Finding.Effect generator, Verdict verdict) {
        Tally tally = Runs.successes(new Tally(), Role.SAMPLER, "Publish", 10, 1);
        List.of(Counts.PUBLISHED, Counts.LOST, Counts.LOST_RELIABLE)
                .forEach(name -> tally.measures().count(name, 10));
        tally.report(new Finding(generator, "generator-lag", ""));
        assertThat(Runs.judge(tally, "mqtt.lost <= 1%").verdict()).isEqualTo(verdict);
    }

    @Test
    void anExpiryExcusesOnlyWhatWasPublishedWhileAway() {
        open(1000, "t", 1);
        send("t", 1);
        session.arrived(send("t", 1).packet());
        send("t", 1);
        session.setOnline(false);
        send("t", 1);
        send("t", 1);
        session.sessionExpired();
        session.sessionEnded();

        assertThat(totals(Counts.LOST, Counts.ABANDONED, Counts.EXPIRED)).containsExactly(1L, 1L, 2L);
    }

    @ParameterizedTest
    @CsvSource({"0, false", "1, true"})
    void aLevelIsChargedOnlyWithItsOwnLoss(int qos, boolean ruledOut) throws InterruptedException {
        open(1000, "t", 1);
        send("t", qos);
        ledger.levelLoss.levelBegins();
        send("t", qos);
        session.arrived(send("t", qos).packet());
        session.arrived(send("t", qos).packet());
        send("t", qos);

        Measures level = endLevel(0, () -> send("t", qos));

        assertThat(LevelLoss.metrics(level).values()).containsExactlyInAnyOrder(2.0, 50.0);
        assertThat(LevelLoss.rulesOut(level)).isEqualTo(ruledOut);
    }

    @Test
    void aLevelWaitsForMessagesThatAreSlowOrReordered() throws InterruptedException {
        open(1000, "t", 1);
        ledger.levelLoss.levelBegins();
        List<Mqtt5Publish> sent = Stream.<Mqtt5Publish>generate(
                        () -> send("t", 1).packet())
                .limit(3)
                .toList();
        Iterator<Mqtt5Publish> arrivals =
                List.of(sent.get(2), sent.get(0), sent.get(1)).iterator();

        Measures level = endLevel(60, () -> session.arrived(arrivals.next()));

        assertThat(LevelLoss.metrics(level).values()).containsExactly(0.0, 0.0);
        assertThat(LevelLoss.rulesOut(level)).isFalse();
    }

    @Test
    void aLevelThatIsStillDeliveringAfterTheTimeoutLostNothingAndDoesNotHold() throws InterruptedException {
        open(1000, "t", 0);
        ledger.levelLoss.levelBegins();
        Iterator<Mqtt5Publish> arrivals = Stream.<Mqtt5Publish>generate(
                        () -> send("t", 0).packet())
                .limit(100)
                .toList()
                .iterator();

        Measures level = endLevel(1, () -> session.arrived(arrivals.next()));

        assertThat(LevelLoss.metrics(level).values()).containsExactly(0.0, 0.0);
        assertThat(LevelLoss.rulesOut(level)).isTrue();
    }

    /** {@code meanwhile} happens before each look at what is missing. */
    private Measures endLevel(int timeoutSeconds, Runnable meanwhile) throws InterruptedException {
        ledger.levelLoss.levelEnds(
                period -> {
                    meanwhile.run();
                    return ledger.missingIn(period);
                },
                TimeUnit.SECONDS.toNanos(timeoutSeconds),
                () -> false);
        run.end();
        return run.summary().orElseThrow().aggregate().whole().tally().measures();
    }

    private void open(int room, String filter, int grantedQos) {
        run = Run.start(Runs.info(), new Secrets(), () -> {});
        ledger = new Ledger(run, room);
        ledger.counts.add(Counts.CLIENTS, 1);
        session = new Subscriptions(ledger, true);
        session.setOnline(true);
        session.confirmed(MqttTopicFilter.of(filter), grantedQos);
        long confirmedBy = ledger.nowMicros();
        while (ledger.nowMicros() == confirmedBy) {
            Thread.onSpinWait();
        }
        publisher = new Stamper(ledger);
    }

    private Stamper.Entered send(String topic, int qos) {
        return publisher.enter(
                new Message(
                        MqttTopic.of(topic),
                        new byte[0],
                        MqttQos.fromCode(qos),
                        false,
                        Mqtt5UserProperties.of(),
                        Accounting.PAYLOAD),
                null,
                null);
    }

    private List<Long> totals(String... names) {
        run.end();
        return Stream.of(names).map(name -> run.meters().counter(name).total()).toList();
    }

    @ParameterizedTest
    @CsvSource({"0, ", "1, NOTE", "10, INCONCLUSIVE"})
    void manyDeliveriesThatNoSessionWaitedForProveNothing(int abandoned, Finding.Effect effect) {
        open(1000, "t", 1);
        IntStream.range(0, 20).forEach(unused -> session.arrived(send("t", 1).packet()));
        IntStream.range(0, abandoned).forEach(unused -> send("t", 1));
        session.sessionEnded();
        run.end();

        assertThat(run.summary().orElseThrow().findings().stream()
                        .filter(finding -> finding.code().equals("mqtt-abandoned"))
                        .map(Finding::effect))
                .containsExactlyElementsOf(Stream.ofNullable(effect).toList());
    }

    @Test
    void aPublisherThatHasGoneIsForgottenOnlyOnceNothingOfItIsOpen() {
        open(1000, "t", 1);
        Mqtt5Publish message = send("t", 1).packet();
        ledger.forget(publisher.id);
        session.arrived(message);
        session.arrived(message);
        ledger.forget(publisher.id);
        session.arrived(message);

        assertThat(totals(Counts.RECEIVED, Counts.DUPLICATED, Counts.UNEXPECTED))
                .containsExactly(1L, 1L, 1L);
    }
}
