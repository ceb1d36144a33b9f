package dev.proofload.mqtt.accounting;

import static org.assertj.core.api.Assertions.assertThat;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.measures.Tally;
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

/** The expected messages without a network: a test decides what arrives. */
class ExpectedMessagesTest {
    private Run run;
    private ExpectedMessages expectedMessages;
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
        expectedMessages.settle();
        assertThat(totals(Counts.LOST, Counts.DUPLICATED, Counts.REORDERED))
                .containsExactly(planted[0], planted[1], planted[2]);
    }

    @Test
    void aFailedPublishMayArriveOrNot() {
        open(1000, "t", 1);
        Sent arrives = send("t", 1);
        arrives.withdraw().run();
        send("t", 1).withdraw().run();
        session.arrived(arrives.packet());
        expectedMessages.settle();
        assertThat(totals(Counts.RECEIVED, Counts.LOST, Counts.DUPLICATED)).containsExactly(1L, 0L, 0L);
    }

    @Test
    void lossIsJudgedAtTheLowerOfPublishedAndGrantedQos() {
        open(1000, "t", 0);
        send("t", 2);
        expectedMessages.settle();
        assertThat(totals(Counts.LOST, Counts.LOST_RELIABLE)).containsExactly(1L, 0L);
    }

    @Test
    void whatWasSentBeforeTheSubscriptionOrToSystemTopicsIsNotExpected() {
        open(1000, "#", 1);
        Mqtt5Publish early = send("$own/t", 1).packet();
        session.confirmed(MqttTopicFilter.of("$own/t"), 1);
        session.arrived(early);
        expectedMessages.settle();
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
    void aFullTableSaysSoAndCallsNothingLostOrRepeated() {
        open(320, "t", 1);
        IntStream.range(0, 1000)
                .mapToObj(unused -> send("t", 1).packet())
                .toList()
                .forEach(session::arrived);
        expectedMessages.settle();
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
        expectedMessages.levelLoss.levelBegins();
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
        expectedMessages.levelLoss.levelBegins();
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
        expectedMessages.levelLoss.levelBegins();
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
        expectedMessages.levelLoss.levelEnds(
                period -> {
                    meanwhile.run();
                    return expectedMessages.missingIn(period);
                },
                TimeUnit.SECONDS.toNanos(timeoutSeconds),
                () -> false);
        run.end();
        return run.summary().orElseThrow().aggregate().whole().tally().measures();
    }

    private void open(int room, String filter, int grantedQos) {
        run = Run.start(Runs.info(), new Secrets(), () -> {});
        expectedMessages = new ExpectedMessages(run, room);
        expectedMessages.counts.add(Counts.CLIENTS, 1);
        session = new Subscriptions(expectedMessages, true);
        session.setOnline(true);
        session.confirmed(MqttTopicFilter.of(filter), grantedQos);
        long confirmedBy = expectedMessages.nowMicros();
        while (expectedMessages.nowMicros() == confirmedBy) {
            Thread.onSpinWait();
        }
        publisher = new Stamper(expectedMessages);
    }

    private record Sent(Mqtt5Publish packet, Runnable withdraw) {}

    private Sent send(String topic, int qos) {
        Stamper.Entered entered = publisher.enter(new Message(
                MqttTopic.of(topic),
                new byte[0],
                MqttQos.fromCode(qos),
                false,
                Mqtt5UserProperties.of(),
                Accounting.PAYLOAD));
        return new Sent(
                Mqtt5Publish.builder()
                        .topic(topic)
                        .qos(MqttQos.fromCode(qos))
                        .payload(entered.payload())
                        .build(),
                entered.withdraw());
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
        expectedMessages.forget(publisher.id);
        session.arrived(message);
        session.arrived(message);
        expectedMessages.forget(publisher.id);
        session.arrived(message);

        assertThat(totals(Counts.RECEIVED, Counts.DUPLICATED, Counts.UNEXPECTED))
                .containsExactly(1L, 1L, 1L);
    }
}
