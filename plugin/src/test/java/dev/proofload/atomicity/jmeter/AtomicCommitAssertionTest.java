package dev.proofload.atomicity.jmeter;

import static dev.proofload.atomicity.jmeter.TwoPhaseCommitPlanTest.counts;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.jmeter.assertions.DurationAssertion;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The elements in plans of a user's own, under JMeter's own samplers. */
class AtomicCommitAssertionTest {
    private final TinyShop shop = new TinyShop();

    AtomicCommitAssertionTest() throws IOException {}

    @AfterEach
    void stop() {
        shop.close();
    }

    @Test
    void aCommitThatFailsADurationAssertionIsStillAcknowledged() throws Exception {
        shop.coordinator = (number, row) -> {
            Thread.sleep(10);
            return shop.commit(row);
        };
        DurationAssertion quick = element(new DurationAssertion(), "Quick", DurationAssertion.DURATION_KEY + "=1");
        Outcome run = run(lookUp("a"), lookUp("b"), users(node(post(), quick, assertion())));
        assertThat(run.total().path("errors").asInt()).isEqualTo(6);
        assertThat(counts(run)).isEqualTo(Map.of("writes", 6, "acknowledged", 6, "checked", 6));
    }

    @Test
    void inAParentTransactionAWriteIsRecordedOnce() throws Exception {
        Outcome run = run(lookUp("a"), lookUp("b"), users(Plans.transaction("Order", true, post(), assertion())));
        assertThat(Files.readAllLines(run.folder().path().resolve("atomicity.jsonl")))
                .filteredOn(line -> line.startsWith("{\"write\""))
                .hasSize(6);
    }

    @Test
    void anIdFromTheReplyIsTracedAndAWriteWithoutOneIsUnchecked() throws Exception {
        halfCommitEveryThirdWithoutAnswer();
        Outcome run = run(byKey("a"), byKey("b"), users(node(post(), assertion("replyId=$.key"))));
        assertThat(counts(run)).isEqualTo(Map.of("writes", 6, "acknowledged", 4, "unknown", 2, "checked", 4));
        assertThat(run.findingCodes()).contains("writes-unchecked");
    }

    @Test
    void aWriteWithoutAReplyIsTracedByTheClientsReference() throws Exception {
        halfCommitEveryThirdWithoutAnswer();
        Outcome run = run(
                byKey("a", "referenceQuery=" + shop.url("/a/id/{reference}")),
                byKey("b", "referenceQuery=" + shop.url("/b/value/{value}")),
                users(node(post(), assertion("replyId=\"key\":\"(\\w+)\""))));
        assertThat(counts(run)).containsEntry("checked", 6).containsEntry("partial", 2);
    }

    @Test
    void anAcknowledgedWriteWhoseReplyHasNoIdCannotPass() throws Exception {
        Outcome run = run(byKey("a"), byKey("b"), users(node(post(), assertion("replyId=$.orderId"))));
        assertThat(run.exitStatus()).isEqualTo(3);
        assertThat(run.findingCodes()).contains("writes-untraced");
    }

    @Test
    void aRetriedWriteIsOneWriteAndNoDuplicate() throws Exception {
        shop.coordinator = (number, row) -> shop.commit(row) + (number % 2 == 1 ? 303 : 0);

        Outcome run = run(
                lookUp("a", "expect="),
                lookUp("b", "expect="),
                users(
                        Plans.groovy("Choose", "vars.put('id', UUID.randomUUID().toString())"),
                        node(post("${id}"), assertion("id=${id}")),
                        node(post("${id}"), assertion("id=${id}"))));
        assertThat(shop.a).hasSize(12);
        assertThat(counts(run)).isEqualTo(Map.of("writes", 6, "acknowledged", 6, "checked", 6));
    }

    @Test
    void aRetrySendsTheMadeIdAgain() throws Exception {
        Outcome run = run(lookUp("a"), lookUp("b"), users(node(post(), assertion("retry=true"))));
        assertThat(counts(run)).isEqualTo(Map.of("writes", 1, "acknowledged", 1, "checked", 1));
    }

    @Test
    void theUsersRulesClassifyAReplyAndFailItsSample() throws Exception {
        Outcome run =
                run(lookUp("a"), lookUp("b"), users(node(post(), assertion("abortText=s1", "commitText=s[1-4]"))));
        assertThat(counts(run))
                .isEqualTo(Map.of(
                        "writes", 6, "acknowledged", 3, "refused", 1, "unknown", 2, "checked", 6, "abortedVisible", 1));
        assertThat(run.total().path("errors").asInt()).isEqualTo(3);
    }

    @Test
    void checkingAtOnceFailsThatVerySample() throws Exception {
        shop.coordinator = (number, row) -> number == 4 && shop.a.add(row) ? 200 : shop.commit(row);
        Outcome run = run(lookUp("a"), lookUp("b"), users(node(post(), assertion("check=at-once"))));
        assertThat(run.total().path("errors").asInt()).isOne();
        assertThat(Files.readString(run.folder().jtl())).contains("partial: present on some");
        assertThat(counts(run)).containsEntry("partial", 1);
    }

    @Test
    void aWriteThatLacksTheVariableToCompareIsNotCalledChecked() throws Exception {
        Outcome run = run(
                element(new Participant(), "payments", "type=groovy", "expect={amuont}", "script=id"),
                users(node(Plans.groovy("Pay", "vars.put('amount', '9.50')"), assertion("keep=amuont"))));

        assertThat(run.summary().at("/atomicity/unchecked").asInt()).isEqualTo(6);
        assertThat(run.verdict()).isEqualTo("inconclusive");
    }

    @Test
    void aScriptReadsAnyStoreAgainstAKeptVariable() throws Exception {
        String store = "org.apache.jmeter.util.JMeterUtils.JMeterProperties";
        Outcome run = run(
                element(new Participant(), "orders", "type=groovy", "script=" + store + ".get('order' + id)"),
                element(
                        new Participant(),
                        "payments",
                        "type=groovy",
                        "expect={amount}",
                        "script=def paid = " + store
                                + ".get('paid' + id); paid == 3 ? PREPARED : paid == 5 ? 55 : paid"),
                users(node(Plans.groovy("Pay", """
                        props.put('order' + vars.get('writeId'), vars.get('writeValue'))
                        props.put('paid' + vars.get('writeId'), vars.getIteration())
                        vars.put('amount', vars.getIteration() + '.00')
                        """), assertion("keep=amount"))));
        assertThat(counts(run))
                .isEqualTo(Map.of("writes", 6, "acknowledged", 6, "checked", 6, "inDoubt", 1, "divergent", 1));
    }

    @Test
    void theJournalHasTheWritesWhileTheRunIsStillGoing(@TempDir Path folder) throws Exception {
        Path journal = folder.resolve("atomicity.jsonl");
        shop.coordinator = (number, row) -> {
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> number < 6
                            || Files.readString(journal).contains(shop.a.get(4).get("id")));
            return shop.commit(row);
        };
        Outcome run = Engine.run(
                plan(lookUp("a"), users(node(post(), assertion()))),
                "threadCount=1",
                "loops=6",
                "proofload.out=" + folder);
        assertThat(counts(run)).containsEntry("acknowledged", 6);
    }

    @Test
    void aParticipantThatCannotBeAskedAboutAWriteHidesNothingThatAnotherProves() throws Exception {
        shop.coordinator = (number, row) -> number % 3 == 0 && shop.a.add(row) ? 409 : shop.commit(row);

        Outcome run = run(
                lookUp("a", "url=" + shop.url("/a/value/{value}")),
                byKey("b"),
                users(node(post(), assertion("replyId=$.key"))));

        assertThat(counts(run)).containsEntry("checked", 6).containsEntry("abortedVisible", 2);
        assertThat(run.findingCodes()).doesNotContain("participant-unreadable", "writes-unchecked");
    }

    @Test
    void aPlanThatNeverAskedForTheTrialIsWarnedAndGoesOn() throws Exception {
        shop.token = "not before the first write";
        shop.coordinator = (number, row) -> {
            shop.token = "";
            return shop.commit(row);
        };

        Outcome run = run(lookUp("a"), users(node(post(), assertion())));

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(run.console()).contains("\"a\" could not be read before the load", "The run goes on");
    }

    @Test
    void stopEndsATrialThatHangs() throws Exception {
        Participant hangs = element(
                new Participant(),
                "a",
                "type=groovy",
                "script=new URL('" + shop.url("/a") + "').text; Thread.sleep(900000)");

        Outcome run = Engine.run(
                plan(hangs, users(node(post(), assertion("tryReaders=true")))),
                engine -> {
                    await().atMost(Duration.ofMinutes(1)).until(() -> shop.reads.get() > 0);
                    engine.stopTest(true);
                },
                "timeout=900000");

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(shop.writes).hasValue(0);
    }

    @Test
    void aStoreThatRejectsAMadeUpIdIsTriedWithARealOne() throws Exception {
        Participant strict =
                element(new Participant(), "a", "type=groovy", "expect=", "script=assert id[0] == 's'; id");

        Outcome run = run(strict, users(node(post(), assertion("replyId=$.key", "tryReaders=true"))));

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
    }

    @Test
    void aReaderThatWaitsForAUsersVariableIsTriedWithTheFirstWrite() throws Exception {
        shop.token = "right";
        shop.coordinator = (number, row) -> {
            Thread.sleep(20);
            return shop.commit(row);
        };

        Outcome run = Engine.run(
                plan(
                        lookUp("a", "headers=Authorization: ${ticket}"),
                        users(
                                Plans.groovy("Log in", "vars.put('ticket', 'wrong')"),
                                node(post(), assertion("tryReaders=true")))),
                "threadCount=1",
                "loops=3000",
                "settle=50",
                "recovery=50");

        assertThat(run.exitStatus()).as(run.findings()).isEqualTo(3);
        assertThat(run.findings()).contains("could not be read for the first write", "status 401");
        assertThat(shop.writes.get()).isBetween(1, 2999);
    }

    private void halfCommitEveryThirdWithoutAnswer() {
        shop.coordinator = (number, row) -> number % 3 == 0 && shop.a.add(row) ? 504 : shop.commit(row);
    }

    private Participant lookUp(String store, String... settings) {
        return element(element(new Participant(), store, "url=" + shop.url("/" + store + "/id/{id}")), store, settings);
    }

    private Participant byKey(String store, String... settings) {
        return element(lookUp(store, "url=" + shop.url("/" + store + "/key/{id}")), store, settings);
    }

    private HTTPSamplerProxy post() {
        return post("${writeId}");
    }

    private HTTPSamplerProxy post(String id) {
        HTTPSamplerProxy post = Plans.get("Write", shop.url("/write"));
        post.setMethod("POST");
        post.setPostBodyRaw(true);
        post.addNonEncodedArgument("", "{\"id\":\"" + id + "\",\"value\":\"${writeValue}\"}", "");
        return post;
    }

    private static AtomicCommitAssertion assertion(String... settings) {
        return element(new AtomicCommitAssertion(), "Atomic", settings);
    }

    private static Outcome run(Object... children) throws Exception {
        return Engine.run(
                plan(children), "threadCount=1", "loops=6", "settle=100", "recovery=200", "proofload.smoke=true");
    }
}
