package dev.proofload.system.invariants;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import dev.proofload.testing.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code proofload report} on the folder of a run that lost one purchase. */
class HistoryReportTest {
    private static Engine.Outcome run;

    @BeforeAll
    static void runThePlan() throws Exception {
        try (TicketShop shop = new TicketShop(50)) {
            run = Engine.run(shop.plan(), "proofload.smoke=true").assertExit(1);
        }
    }

    @Test
    void theCheckIsMadeAgainAndTheHistoryExported() throws IOException {
        Finished report = report(history -> history, "--jepsen", "exported").assertExit(1);
        JsonNode records = StrictJson.read(report.folder().resolve("exported/tickets.json"));

        assertThat(run.summary().at("/invariants/stock/off").asInt()).isEqualTo(1);
        assertThat(report.summary().path("invariants")).isEqualTo(run.summary().path("invariants"));
        assertThat(report.console()).contains("The value \"T49\" may be claimed once");
        assertThat(report.results().resolve("report.html")).content().contains("tickets: duplicate claim");
        assertThat(records).hasSize(200);
        assertThat(report.folder().resolve("exported")).isDirectoryContaining("glob:**/memo.json");
    }

    @Test
    void theHistoryDecidesAndNotWhatTheRunStored() throws IOException {
        Finished report = report(
                        history -> history.replaceFirst("\"T49\"", "\"T50\"").replace("\"999901\"", "\"999900\""))
                .assertExit(0);

        assertThat(report.summary().at("/invariants/stock/acknowledged").asInt())
                .isEqualTo(100);
        assertThat(report.summary().at("/invariants/tickets/stories")).isEmpty();
    }

    @Test
    @Tag("release")
    void aHistoryCutShortStillShowsItsDuplicateAndProvesNothingElse() throws IOException {
        JsonNode invariants = report(history -> history.substring(0, history.indexOf("{\"final\"") + 5))
                .assertExit(1)
                .summary()
                .path("invariants");

        assertThat(invariants.at("/tickets/duplicateClaims").asInt()).isEqualTo(1);
        assertThat(invariants.at("/stock/keysWrong").isNull()).isTrue();
    }

    @Test
    @Tag("release")
    void aDamagedHistoryAndALimitOnNoInvariantAreRefused() throws IOException {
        assertThat(report(history -> history.replaceFirst("\n", "\nrubbish\n"))
                        .assertExit(2)
                        .console())
                .contains("history.jsonl, line 2");
        assertThat(report(history -> history, "--limit", "invariants.stok.off == 0")
                        .assertExit(2)
                        .console())
                .contains("Did you mean \"stock\"");
    }

    @Test
    void aLimitOnNoInvariantIsRefusedBeforeAnyLoad() throws Exception {
        try (TicketShop shop = new TicketShop(0)) {
            Engine.Outcome refused = Engine.run(shop.plan(), "proofload.limits=invariants.stok.off == 0")
                    .assertExit(2);

            assertThat(refused.findings()).contains("Did you mean \"stock\"");
            assertThat(shop.purchases()).isZero();
        }
    }

    @Test
    @Tag("release")
    void aKilledRunLeavesAHistoryThatShowsItsDuplicate() throws Exception {
        Path folder = Product.scratch("killed");
        try (TicketShop shop = new TicketShop(50);
                Forked killed = Product.proofload(
                                "run",
                                shop.plan().toString(),
                                "-Jloops=100000",
                                "-Jduration=120",
                                "--out",
                                folder.toString())
                        .start()) {
            await().ignoreExceptions()
                    .until(() ->
                            Files.readString(folder.resolve("history.jsonl")).split("\"T49\"").length == 3
                                    && shop.purchases() > 500);
            killed.signalAll("KILL");
            killed.finish();
            Finished report =
                    Product.proofload("report", folder.toString()).run().assertExit(1);

            assertThat(report.summary()
                            .at("/invariants/tickets/duplicateClaims")
                            .asInt())
                    .isEqualTo(1);
            assertThat(report.summary().at("/invariants/memo/staleReads").asInt())
                    .isZero();
            assertThat(report.console()).contains("The history is not whole");
        }
    }

    private static Finished report(UnaryOperator<String> edit, String... options) throws IOException {
        Path copy = Product.scratch("run");
        FileUtils.copyDirectory(run.folder().path().toFile(), copy.toFile());
        Path history = copy.resolve("history.jsonl");
        Files.writeString(history, edit.apply(Files.readString(history)));
        return Product.proofload("report", copy.toString()).with(options).run();
    }
}
