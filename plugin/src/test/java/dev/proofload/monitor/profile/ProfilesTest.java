package dev.proofload.monitor.profile;

import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfilesTest {
    private static volatile Object kept;

    /** A JVM that spends its time, and its allocations, in one known function each. */
    public static final class Busy {
        private Busy() {}

        public static void main(String[] arguments) throws IOException {
            Thread worker = new Thread(() -> {
                while (true) {
                    work();
                }
            });
            worker.setDaemon(true);
            worker.start();
            System.out.println();
            System.in.read();
        }
    }

    static void work() {
        kept = spin();
        kept = allocate();
    }

    static long spin() {
        long value = System.nanoTime();
        for (long step = 0; step < 2_000_000; step++) {
            value = value * 31 + value / (step + 1);
        }
        return value;
    }

    static byte[] allocate() {
        return new byte[1 << 20];
    }

    @Test
    void aLocalJvmIsRecordedAndItsCostliestFunctionsComeFirst() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-Inline",
                        "-cp",
                        "target/test-classes",
                        Busy.class.getName())
                .start();
        try (WebServer server = new WebServer()) {
            jvm.getInputStream().read();
            Engine.Outcome run = Engine.run(
                    plan(users(Plans.get("Page", server.slowPage("/", 2000)))),
                    "monitorProfile=pid:" + jvm.pid(),
                    "threadCount=1",
                    "loops=1");
            JsonNode profile = run.summary().at("/profiles/sources/0");

            assertThat(profile.at("/cpu/flat/0/function").asText())
                    .as(run.findings())
                    .endsWith("ProfilesTest.spin");
            assertThat(profile.at("/allocation/flat/0/function").asText()).endsWith("ProfilesTest.allocate");
            assertThat(profile.at("/cpu/cumulative").findValuesAsText("function"))
                    .contains(ProfilesTest.class.getName() + ".work");
            assertThat(run.folder().path().resolve("profile-1.jfr")).isNotEmptyFile();
            assertThat(run.folder().markdown()).content().contains("Cumulative");
        } finally {
            jvm.destroyForcibly();
        }
    }

    @Test
    void aProcessThatIsNoJvmIsRefusedAndLeftAlone() throws Exception {
        Process other = new ProcessBuilder("cat").start();
        try {
            Engine.Outcome run = Engine.run(plan(users()), "monitorProfile=pid:" + other.pid(), "loops=1");

            assertThat(run.exitStatus()).isEqualTo(2);
            assertThat(run.findings()).contains("not a running java");
            assertThat(other.isAlive()).isTrue();
        } finally {
            other.destroyForcibly();
        }
    }

    @Test
    void aRecordingThatIsMissingOrDamagedIsOnlyANote(@TempDir Path folder) throws Exception {
        Path damaged = Files.writeString(folder.resolve("damaged.jfr"), "not a recording");
        try (WebServer server = new WebServer()) {
            Engine.Outcome run = Engine.run(
                    plan(users(Plans.get("Page", server.slowPage("/", 0)))),
                    "monitorProfile=" + damaged + "," + folder.resolve("missing.jfr"),
                    "threadCount=1",
                    "loops=1",
                    "proofload.smoke=true");

            assertThat(run.verdict()).isEqualTo("pass");
            assertThat(run.findings()).contains("no profile of damaged.jfr", "no profile of missing.jfr");
        }
    }

    @Test
    void aFunctionThatRecursCountsOnceAndOnlyTenAreKept() {
        Costs costs = new Costs();
        costs.addStack(List.of("leaf", "walk", "walk", "main"), 60);
        IntStream.range(0, 20).forEach(index -> costs.addStack(List.of("small" + index, "main"), 2));

        assertThat(costs.top(Costs.Row::cumulativePercent))
                .hasSize(10)
                .startsWith(new Costs.Row("main", 0, 100), new Costs.Row("leaf", 60, 60), new Costs.Row("walk", 0, 60));
    }

    @Test
    void pprofsTableIsReadWithItsUnitsAndInlinedFunctions() {
        Costs costs = GoProfile.parse("""
                Showing nodes accounting for 40000000ns, 100% of 40000000ns total
                      flat  flat%   sum%        cum   cum%
                30000000ns 75.00% 75.00% 30000000ns 75.00%  main.(*Store).hash (inline)
                10000000ns 25.00%   100% 40000000ns   100%  main.login
                         0     0%   100% 40000000ns   100%  net/http.(*conn).serve
                """);

        assertThat(costs.top(Costs.Row::flatPercent))
                .containsExactly(new Costs.Row("main.(*Store).hash", 75, 75), new Costs.Row("main.login", 25, 100));
        assertThat(costs.top(Costs.Row::cumulativePercent)).hasSize(3);
    }
}
