package dev.proofload.atomicity.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped plan, unedited, against a system that it has never seen. */
class TwoPhaseCommitPlanTest {
    private final TinyShop shop = new TinyShop();

    TwoPhaseCommitPlanTest() throws IOException {}

    @AfterEach
    void stop() {
        shop.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/id/{id}", "", "?ids={ids}", "?page=0"})
    void aHealthySystemPassesWithEveryWriteChecked(String query) throws Exception {
        Outcome run = run(readUrls(query));
        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(counts(run)).isEqualTo(Map.of("writes", 42, "acknowledged", 42, "checked", 42));
        assertThat(run.total().path("count").asInt()).isEqualTo(42).isEqualTo(shop.writes.get());
        assertThat(run.summary().at("/atomicity/visible/count").asInt()).isPositive();
        assertThat(run.summary().at("/atomicity/reads").asInt()).isBetween(2, shop.reads.get());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/id/{id}", ""})
    void eachFaultIsCountedAndTold(String query) throws Exception {
        shop.coordinator = (number, row) -> {
            switch (number % 14) {
                case 1 -> shop.a.add(row);
                case 3 -> {
                    shop.a.add(row);
                    return 409;
                }
                case 5 -> {
                    shop.a.add(row);
                    shop.b.add(Map.of("id", row.get("id"), "value", "wrong"));
                }
                case 7 -> {
                    shop.commit(row);
                    shop.b.add(row);
                }
                case 9 -> {
                    return 200;
                }
                default -> shop.commit(row);
            }
            return 200;
        };
        Outcome run = run(readUrls(query), "limits=errors < 50%");
        assertThat(run.exitStatus()).isOne();
        assertThat(counts(run))
                .isEqualTo(Map.of(
                        "writes",
                        42,
                        "acknowledged",
                        39,
                        "refused",
                        3,
                        "checked",
                        42,
                        "partial",
                        3,
                        "abortedVisible",
                        3,
                        "divergent",
                        3,
                        "duplicate",
                        3,
                        "lost",
                        3));
        assertThat(run.summary().at("/atomicity/examples/partial/0").asText())
                .contains(
                        "was sent at",
                        "the answer was \"200\"",
                        "/a" + query + " held it",
                        "/b" + query + " did not hold it");
        assertThat(run.summary().at("/atomicity/levels").findValues("lost").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(3);
        assertThat(Files.readAllLines(run.folder().path().resolve("atomicity.jsonl")))
                .filteredOn(line -> line.startsWith("{\"anomaly\""))
                .hasSize(15);
    }

    @Test
    void aWriteWithoutAnAnswerMayBeEverywhereOrNowhereAndIsAnError() throws Exception {
        shop.coordinator = (number, row) -> switch (number % 6) {
            case 1 -> 409;
            case 2 -> 500;
            case 3 -> shop.commit(row) + 303;
            case 4 -> throw new IOException("reset after " + shop.commit(row));
            default -> shop.commit(row);
        };
        Outcome run = run("limits=errors < 90%");
        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(counts(run))
                .isEqualTo(Map.of("writes", 42, "acknowledged", 14, "refused", 7, "unknown", 21, "checked", 42));
        assertThat(run.total().path("errors").asInt()).isEqualTo(28);
        assertThat(run.summary().at("/atomicity/unknownCommitted").asInt()).isEqualTo(14);
        assertThat(StringUtils.normalizeSpace(run.console()))
                .contains("Of 21 unknown writes, 14 turned out committed and 7 absent everywhere.");
    }

    @Test
    void aReplysTextCanMakeItAnAbort() throws Exception {
        shop.coordinator = (number, row) -> 200;

        assertThat(counts(run("abortText=^"))).containsEntry("refused", 42).doesNotContainKey("lost");
    }

    @Test
    void writesThatWereNeverSentAreRefusedAndProveNothing() throws Exception {
        Outcome run = run("writeUrl=http://127.0.0.1:" + WebServer.closedPort() + "/");
        assertThat(counts(run)).containsEntry("refused", 42);
        assertThat(run.findingCodes()).contains("no-acknowledged-write");
    }

    @Test
    void aUrlThatAnswers404ToEverythingIsNamed() throws Exception {
        Outcome run = run("readUrls=" + shop.url("/a/id/{id}") + "," + shop.url("/wrong/{id}"));
        assertThat(run.exitStatus()).isEqualTo(3);
        assertThat(run.findings()).contains("/wrong/{id}\" never showed any write");
        assertThat(counts(run)).doesNotContainKeys("partial", "checked");
    }

    @Test
    void aParticipantThatRefusesItsReaderIsNamedWithoutTheSecret() throws Exception {
        shop.token = "Bearer right";
        Outcome run = run("headers=Authorization: Bearer hunter22", "tryReaders=false");
        assertThat(run.exitStatus()).isEqualTo(3);
        assertThat(run.findings()).contains("could not be read for 42 writes", "status 401");
        assertThat(run.summary().toString()
                        + Files.readString(run.folder().path().resolve("atomicity.jsonl")))
                .doesNotContain("hunter22");
    }

    @Test
    void aCappedListingIsInconclusiveUntilItIsDeclaredComplete() throws Exception {
        shop.coordinator = (number, row) -> {
            shop.a.add(row);
            return number > 25 || shop.b.add(row) ? 200 : 500;
        };
        assertThat(run(readUrls("")).findingCodes())
                .contains("listing-may-be-capped")
                .doesNotContain("write-partial");
        shop.writes.set(0);
        assertThat(counts(run(readUrls(""), "completeListings=true"))).containsEntry("partial", 17);
    }

    @Test
    void aCappedListingHidesNothingThatLookUpsProve() throws Exception {
        shop.coordinator = (number, row) -> number > 25 ? 200 : shop.commit(row);

        Outcome run = run("readUrls=" + shop.url("/a/id/{id}") + "," + shop.url("/b"));

        assertThat(run.exitStatus()).isOne();
        assertThat(counts(run)).containsEntry("lost", 17);
    }

    @ParameterizedTest
    @CsvSource({
        "closed, '', refused",
        "closed, $.key, refused",
        "/wrong, $.key, status 404",
        "/a/id/{id}, '', status 401"
    })
    void aReaderThatFailsItsTrialEndsTheRunBeforeAnyWrite(String path, String replyId, String words) throws Exception {
        shop.token = "Bearer right";
        String url = path.equals("closed") ? "http://127.0.0.1:" + WebServer.closedPort() + "/{id}" : shop.url(path);

        Outcome run = run("readUrls=" + url, "replyId=" + replyId, "headers=Authorization: Bearer hunter22");

        assertThat(run.exitStatus()).as(run.findings()).isEqualTo(3);
        assertThat(run.findings()).contains("could not be read before the load", words, "tryReaders=false");
        assertThat(run.findingCodes())
                .containsOnlyOnce("participant-unreadable")
                .doesNotContain("no-acknowledged-write");
        assertThat(run.summary() + run.console()).doesNotContain("hunter22");
        assertThat(shop.writes).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 0"})
    void theTrialIsOneReadOfEachParticipantUnlessTurnedOff(String tryReaders, int reads) throws Exception {
        AtomicInteger beforeTheFirstWrite = new AtomicInteger();
        shop.coordinator = (number, row) -> {
            beforeTheFirstWrite.set(shop.reads.get());
            return shop.commit(row);
        };

        Outcome run = run("tryReaders=" + tryReaders, "threadCount=1", "loops=1");

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(beforeTheFirstWrite).hasValue(2 * reads);
        assertThat(run.summary().at("/atomicity/participants/0/trial").asInt()).isEqualTo(reads);
    }

    @Test
    void readsBesideTheLoadKeepToTheirCap() throws Exception {
        long started = System.nanoTime();
        Outcome run = run("readRate=2", "loops=100", "limits=atomicity.visible.p95 < 5min");
        double seconds = (System.nanoTime() - started) / 1e9;
        assertThat(run.summary().at("/atomicity/participants/0/besideLoad").asDouble())
                .isBetween(1.0, 1 + 2 * seconds);
        assertThat(counts(run)).containsEntry("checked", 300);
        int skipped = run.summary().at("/atomicity/skipped").asInt();
        assertThat(skipped)
                .isBetween(
                        300
                                - run.summary()
                                        .at("/atomicity/participants/0/besideLoad")
                                        .asInt(),
                        300);
        assertThat(StringUtils.normalizeSpace(run.console()))
                .contains(skipped + " were not followed for lateness", "too few for a percentile")
                .doesNotContain("95% were");
        assertThat(run.findings()).contains("atomicity.visible.p95 needs about 100");
    }

    @Test
    void theSameParticipantTwiceIsRefusedBeforeAnyLoad() throws Exception {
        Outcome run = run("readUrls=" + shop.url("/a/") + ", " + shop.url("/a").replace("127.0.0.1", "localhost"));
        assertRefused(run, "the same participant");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "readUrls= | found 0 participants",
                "readUrls=nowhere | expected a URL",
                "readUrls=http://127.0.0.1/{key} | placeholder {key}",
                "writeUrl= | expected a URL",
                "writeBody={} | neither {id} nor {value}",
                "settle=soon | parameter settle",
                "abortCodes=400-499 | Abort codes"
            })
    void aBadSettingIsRefusedBeforeAnyLoad(String setting, String words) throws Exception {
        assertRefused(run(setting, "tryReaders=false"), words);
    }

    private void assertRefused(Outcome run, String words) {
        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).contains(words);
        assertThat(shop.writes.get() + shop.reads.get()).isZero();
    }

    /** Those that are not zero, less the two that depend on timing or follow from the others. */
    static Map<String, Integer> counts(Outcome run) {
        return Stream.of(
                        "writes",
                        "acknowledged",
                        "refused",
                        "unknown",
                        "checked",
                        "lost",
                        "partial",
                        "abortedVisible",
                        "divergent",
                        "duplicate",
                        "inDoubt")
                .filter(name -> run.summary().at("/atomicity/" + name).asInt(-1) != 0)
                .collect(Collectors.toMap(
                        name -> name,
                        name -> run.summary().at("/atomicity/" + name).asInt(-1)));
    }

    private String readUrls(String query) {
        return "readUrls=" + shop.url("/a" + query) + "," + shop.url("/b" + query);
    }

    private Outcome run(String... more) throws Exception {
        Stream<String> usual = Stream.of(
                "writeUrl=" + shop.url("/write"),
                readUrls("/id/{id}"),
                "threadCount=3",
                "loops=14",
                "rampUpPeriod=0",
                "settle=100",
                "recovery=200",
                "proofload.smoke=true");
        return Engine.run(
                Path.of("../testplans/plans/two-phase-commit.jmx"),
                Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
    }
}
