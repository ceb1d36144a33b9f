package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.system.mqtt.Mosquitto;
import dev.proofload.system.vaadin.Bookstore;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class YamlCommandsTest {
    @Test
    void aStarterIsWrittenCheckedAndDebuggedWithItsSecretsMasked() throws Exception {
        Path folder = Product.scratch("starter");
        Path plan = folder.resolve("plan.yaml");
        Product.proofload("init", "http").in(folder).run().assertExit(0);
        assertThat(folder.resolve("proofload.schema.json")).content().contains("mqtt-publish");
        Files.writeString(plan, Files.readString(plan) + """
                  - post: /login
                    form: {password: "${__P(password)}"}
                    expect: {json: {$.id: "> 3"}}
                    keep: {id: $.id, token: $.token}
                  - get: /items/${id}
                    headers: {X-Shop: "${token}"}
                    expect: {text: pears}
                """);

        try (WebServer server = new WebServer()) {
            String url = server.page("/", 200, exchange -> "{\"id\": 41, \"token\": \"t0ken-of-the-day\"}");
            Finished checked = Product.proofload("check", "plan.yaml", "-Jurl=" + url)
                    .in(folder)
                    .run();
            assertThat(checked.assertExit(0).console()).contains("plan.yaml is valid");
            assertThat(server.connections()).isZero();

            Finished run = Product.proofload("run", "plan.yaml", "--debug", "-Jurl=" + url, "-Jpassword=hunter-two")
                    .in(folder)
                    .run();

            assertThat(run.assertExit(1).console())
                    .containsSubsequence(
                            "ok      POST /login",
                            "> POST " + url + "login",
                            "> password=****",
                            "< HTTP/1.1 200",
                            "held   expect.json $.id: > 3",
                            "kept   id = 41",
                            "kept   token = ****",
                            "FAILED  GET /items/{id}",
                            "> X-Shop: ****",
                            "pears")
                    .doesNotContain("hunter-two", "t0ken-of-the-day");
            assertThat(server.requests()).isEqualTo(3);
        }
    }

    @Test
    void aVaadinPlanReadsAsTheScreenDoesAndFailsWhenTheAppDoes() throws Exception {
        Path plan = Files.writeString(Product.scratch("screen").resolve("plan.yaml"), """
                proofload: 1
                vaadin:
                  host: localhost
                steps:
                  - open: login
                  - log-in:
                  - click: Orders
                  - transaction: New order
                    steps:
                      - click: button "Create"
                        then:
                          - expect-text: ${__P(heading)}
                          - expect: button "Save"
                """);
        Map<String, String> shop = Demos.parameters(Bookstore.changed(), "order-creation");

        assertThat(run(plan, shop, "heading=New order")
                        .assertExit(0)
                        .label("New order")
                        .path("count")
                        .asInt())
                .isEqualTo(1);
        assertThat(run(plan, shop, "heading=Old order").assertExit(1).console()).contains("Old order");
    }

    @Test
    void theMqttStarterAccountsForItsMessages() throws Exception {
        Path plan = Product.CHECKOUT.resolve("plugin/src/main/resources/dev/proofload/cli/starters/mqtt.yaml");

        try (Mosquitto broker = new Mosquitto()) {
            Engine.Outcome run =
                    run(plan, Map.of("mqttUrl", broker.url()), "loops=5").assertExit(0);

            assertThat(run.summary().at("/mqtt/received").asInt()).isEqualTo(5);
        }
    }

    private static Engine.Outcome run(Path plan, Map<String, String> target, String setting) throws Exception {
        Stream<String> brief = Stream.of(
                "proofload.smoke=true", "threadCount=1", "rampUpPeriod=0", "loops=1", "thinkScale=0", setting);
        return Engine.run(
                plan,
                Stream.concat(target.entrySet().stream().map(String::valueOf), brief)
                        .toArray(String[]::new));
    }
}
