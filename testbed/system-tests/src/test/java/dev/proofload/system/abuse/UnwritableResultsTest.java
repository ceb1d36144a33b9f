package dev.proofload.system.abuse;

import static dev.proofload.system.harness.Product.proofload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class UnwritableResultsTest {
    private static final String STACK_TRACE = "\tat ";

    private final WebServer server = new WebServer();
    private final String url = server.slowPage("/", 0);

    UnwritableResultsTest() throws IOException {}

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aDiskThatFillsStopsTheLoadAndWhatWasWrittenStillOpens() {
        Finished run = untilTheDiskIsFull(proofload("run", "http-ramp", "-Jurl=" + url));

        Finished report = proofload("report", run.results().toString()).run().assertExit(3);
        assertThat(report.summary().at("/total/count").asInt()).isBetween(1, server.requests());
    }

    @Tag("release")
    @Test
    void aJournalThatCannotGrowStopsTheLoadAndFailsNoWrite() {
        Finished run = untilTheDiskIsFull(
                proofload("run", "two-phase-commit", "-JwriteUrl=" + url, "-JreadUrls=" + url + "{id}"));

        assertThat(run.console()).contains("Cannot write the journal", ", 0 errors");
    }

    @Test
    void aReadOnlyFolderIsNamedBeforeAnyLoad() {
        Path folder = Product.scratch("read-only");
        folder.toFile().setReadOnly();
        Command run = proofload("run", "http-ramp", "--smoke", "-Jurl=" + url).in(folder);
        Command plain = Product.jmeter("-n", "-t", Product.plan("http-ramp").toString(), "-Jurl=" + url)
                .with("-Jproofload.exit=true", "-Jproofload.results=" + folder);

        for (Command command : new Command[] {run, plain}) {
            assertThat(command.boundByPermissions().run().assertExit(2).console())
                    .contains("Cannot write", folder.toString())
                    .doesNotContain(STACK_TRACE);
        }
        assertThat(server.requests()).isZero();
    }

    private static Finished untilTheDiskIsFull(Command command) {
        Finished run = command.with("--smoke", "-Jloops=", "-Jduration=600")
                .withFilesOfAtMost(48)
                .within(Duration.ofMinutes(2))
                .run()
                .assertExit(3);
        assertThat(run.console()).contains("[cannot-write]").doesNotContain(STACK_TRACE);
        return run;
    }
}
