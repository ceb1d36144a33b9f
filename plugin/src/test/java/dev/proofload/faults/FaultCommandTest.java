package dev.proofload.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.run.RunContext;
import dev.proofload.settings.template.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultCommandTest {
    private static final List<String> VALUES = List.of(
            "",
            "two  words",
            "*",
            "it's",
            "a\"b",
            "$(echo no)",
            "`echo no`",
            "a;b|c&",
            "back\\slash\\",
            "line\nbreak",
            "$HOME",
            "-n",
            "gr\u00fc\u00df");

    @TempDir
    Path folder;

    private final RunContext run = RunContext.unjudged();

    @AfterEach
    void close() {
        run.recorder().close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "printf '[%s]' x${v}y",
                "printf '[%s]' \"x${v}y\"",
                "printf '[%s]' 'x${v}y'",
                "printf '[%s]' \"$(printf %s 'x${v}y')\"",
                "printf '[%s]' \"`printf %s x${v}y`\"",
                ": \"it's\" \\' ; printf '[%s]' x${v}y",
                "# don't\r\n(printf '[%s]' 'x${v}y')"
            })
    void aValueIsOneWordWhateverItHoldsAndWhereverItStands(String command) throws IOException {
        for (String value : VALUES) {
            assertThat(run(command + " > out", Map.of("v", value), Duration.ofMinutes(1)))
                    .isEmpty();
            assertThat(Files.readString(folder.resolve("out"))).isEqualTo("[x" + value + "y]");
        }
    }

    @Test
    void theShellKeepsItsOwnExpansionsAndARawValueIsShellText() throws IOException {
        run(
                "N=4; printf '[%s]' $N \\${N} $(echo a b) ${empty} ${raw:more} > out",
                Map.of("empty", "", "more", "c $N"), Duration.ofMinutes(1));

        assertThat(folder.resolve("out")).hasContent("[4][4][a][b][][c][4]");
    }

    @Test
    void aFailureGivesItsStatusAndLastLineWithSecretsMasked() {
        run.secrets().add("password", "hunter2-hunter2");

        Optional<String> failure = run(
                "echo first; echo refused ${password} >&2; exit 7",
                Map.of("password", "hunter2-hunter2"),
                Duration.ofMinutes(1));

        assertThat(failure).contains("ended with status 7, after: refused ****");
        assertThat(folder.resolve(FaultLog.FILE))
                .content()
                .contains("echo refused ****", "first\nrefused ****")
                .doesNotContain("hunter2");
    }

    @Test
    void aCommandPastItsDeadlineIsKilled() {
        assertThat(run("sleep 600", Map.of(), Duration.ofMillis(200)).orElseThrow())
                .startsWith("did not end within 0.2 s");
    }

    @Test
    void aServerStartedInTheBackgroundNeitherHoldsTheCommandNorDiesWithTheLog() throws IOException {
        assertThat(run(
                        "(i=0; until [ -e go ] || [ $i = 1200 ]; do echo busy; i=$((i+1)); sleep 0.05; done; echo still && touch alive) &",
                        Map.of(),
                        Duration.ofSeconds(30)))
                .isEmpty();

        Files.createFile(folder.resolve("go"));
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(folder.resolve("alive")));
    }

    private Optional<String> run(String command, Map<String, String> values, Duration timeout) {
        try (FaultLog log = new FaultLog(folder, run)) {
            return new FaultShell(folder, log)
                    .prepare("Test", new FaultCommand(command).fill(Variables.of(values), run.secrets()))
                    .run(timeout, () -> false);
        }
    }
}
