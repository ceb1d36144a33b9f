package dev.proofload.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.system.harness.ShellServer;
import dev.proofload.testing.Engine;
import dev.proofload.testing.YamlPlans;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mosquitto is restarted while it queues for a persistent session. A session of its own client is the witness. */
class MosquittoCrashTest {
    private static final int MESSAGES = 25;

    /** The user and the fault wait for each other's files, so that the restart comes when all is queued. */
    private static final String PLAN = """
            parameters:
              folder:
            mqtt:
              - name: Reader
                clientId: reader
                cleanSession: false
              - name: Writer
                connection: writer
            faults:
              - name: restart the broker
                at: 0s
                run: until [ -e ${folder}/queued ]; do sleep 0.05; done; ${raw:stop}
                heal: ${raw:start} && touch ${folder}/restarted
            steps:
              - mqtt-subscribe:
                filter: orders
              - mqtt-disconnect:
              - repeat: %d
                steps:
                  - mqtt-publish: orders
                    connection: writer
              - mqtt-disconnect:
                connection: writer
              - groovy: |
                  new File(vars['folder'], 'queued').createNewFile()
                  for (int left = 3000; left > 0 && !new File(vars['folder'], 'restarted').exists(); left--) sleep(20)
              - mqtt-connect:
            """.formatted(MESSAGES);

    @ParameterizedTest
    @CsvSource({"false, KILL, 25", "true, KILL, 25", "true, TERM, 0"})
    void whatWasAcknowledgedAndQueuedIsLostUnlessTheBrokerPersistsAndStopsCleanly(
            boolean persistence, String signal, int lost) throws Exception {
        Path folder = Product.scratch("mosquitto");
        int port = Ports.free();
        Path configuration = Files.writeString(
                folder.resolve("mosquitto.conf"),
                "user %s%nallow_anonymous true%nlistener %d 127.0.0.1%npersistence %b%n"
                        .formatted(System.getProperty("user.name"), port, persistence));
        try (ShellServer broker =
                new ShellServer(" running", Programs.need("mosquitto"), "-c", configuration.toString())) {
            witness(port).with("-E").run().assertExit(0);

            Engine.Outcome run = YamlPlans.run(
                    folder,
                    PLAN,
                    "folder=" + folder,
                    "mqttUrl=tcp://127.0.0.1:" + port,
                    "qos=1",
                    "stop=" + broker.stopCommand(signal),
                    "start=" + broker.startCommand());

            run.assertExit(lost == 0 ? 0 : 1);
            assertThat(run.total().path("errors").asInt()).isZero();
            assertThat(run.summary().at("/mqtt/published").asInt()).isEqualTo(MESSAGES);
            assertThat(run.summary().at("/mqtt/lost").asInt()).isEqualTo(lost);
            assertThat(run.findingCodes().contains("mqtt-lost")).isEqualTo(lost > 0);
            assertThat(receivedByTheWitness(port))
                    .isEqualTo(MESSAGES - lost)
                    .isEqualTo(run.summary().at("/mqtt/received").asLong());
        }
    }

    /** A retained message comes after all that was queued, and says that no more will. */
    private static long receivedByTheWitness(int port) {
        new Command(Programs.need("mosquitto_pub"), "-h", "127.0.0.1", "-p", "" + port)
                .with("-t", "end", "-m", "end", "-r", "-q", "1")
                .run()
                .assertExit(0);
        try (var reading = witness(port).with("-t", "end", "-F", "got %t").start()) {
            reading.awaitConsole("got end");
            return reading.console().lines().filter("got orders"::equals).count();
        }
    }

    private static Command witness(int port) {
        return new Command(Programs.need("mosquitto_sub"), "-h", "127.0.0.1", "-p", "" + port)
                .with("-c", "-i", "witness", "-q", "1", "-t", "orders");
    }
}
