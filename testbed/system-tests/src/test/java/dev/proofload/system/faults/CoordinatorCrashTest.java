package dev.proofload.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.process.Home;
import dev.proofload.process.Ports;
import dev.proofload.system.harness.Postgres;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.ShellServer;
import dev.proofload.testing.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped two-phase-commit, with its coordinator killed between prepare and commit. SQL confirms each count. */
@Tag("release")
@Tag("timing")
class CoordinatorCrashTest {
    private static final String PARTICIPANTS = """
            [{"name": "first", "type": "jdbc", "url": "${first}", "prepared": "pg_prepared_xacts",
              "query": "select id, value from writes where id in ({ids})"},
             {"name": "second", "type": "jdbc", "url": "${second}", "prepared": "pg_prepared_xacts",
              "query": "select id, value from writes where id in ({ids})"}]
            """;
    private static final String FAULTS = """
            faults:
              - name: kill the coordinator
                at: 3s
                run: cd ${folder}; touch hold; until [ -e held ]; do sleep 0.05; done; ${raw:stop}
                heal: rm ${folder}/hold; ${raw:start}
            """;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void writesStayInDoubtUnlessTheCoordinatorRecoversThem(boolean recovers) throws Exception {
        int port = Ports.free();
        try (Postgres first = new Postgres();
                Postgres second = new Postgres()) {
            for (Postgres server : List.of(first, second)) {
                server.execute("create table writes (id bigint primary key, value text)");
            }
            Engine.Outcome run;
            try (ShellServer coordinator = new ShellServer(
                    "Coordinating",
                    Home.java(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    TwoDatabaseCoordinator.class.getName(),
                    "" + port,
                    first.jdbcUrl(),
                    second.jdbcUrl(),
                    "" + recovers)) {
                run = run(coordinator, port, first, second);
            }

            Set<String> prepared = new HashSet<>(first.column("select substr(gid, 4) from pg_prepared_xacts"));
            prepared.addAll(second.column("select substr(gid, 4) from pg_prepared_xacts"));
            Set<String> committed = new HashSet<>(second.column("select id from writes"));
            JsonNode writes = run.assertExit(recovers ? 0 : 1).summary().path("atomicity");
            JsonNode fault = run.summary().at("/faults/0");
            assertThat(prepared.isEmpty()).isEqualTo(recovers);
            assertThat(writes.path("inDoubt").asInt()).isEqualTo(prepared.size());
            assertThat(fault.path("anomalies").has("inDoubt")).isEqualTo(!recovers);
            assertThat(committed.size() - writes.path("acknowledged").asInt())
                    .isBetween(0, writes.path("unknown").asInt() - 1);
            assertThat(first.column("select id from writes"))
                    .filteredOn(id -> !prepared.contains(id))
                    .containsExactlyInAnyOrderElementsOf(committed);
            assertThat(run.findingCodes())
                    .filteredOn(code -> code.startsWith("write-") || code.startsWith("fault-"))
                    .isEqualTo(recovers ? List.of() : List.of("write-in-doubt"));
            assertThat(fault.path("errors").asInt())
                    .isPositive()
                    .isEqualTo(run.total().path("errors").asInt());
        }
    }

    private static Engine.Outcome run(ShellServer coordinator, int port, Postgres first, Postgres second)
            throws Exception {
        Path folder = coordinator.folder();
        return Engine.run(
                Product.plan("two-phase-commit"),
                "faultsFile=" + Files.writeString(folder.resolve("faults.yaml"), FAULTS),
                "participants=" + Files.writeString(folder.resolve("participants.json"), PARTICIPANTS),
                "folder=" + folder,
                "stop=" + coordinator.stopCommand("KILL"),
                "start=" + coordinator.startCommand(),
                "writeUrl=http://127.0.0.1:" + port + "/",
                "first=" + first.jdbcUrl(),
                "second=" + second.jdbcUrl(),
                "proofload.smoke=true",
                "threadCount=4",
                "rate=10",
                "rampUpPeriod=0",
                "duration=15",
                "settle=1000",
                "recovery=1000");
    }
}
