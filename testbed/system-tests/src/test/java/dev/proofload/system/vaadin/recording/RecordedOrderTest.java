package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.options.AriaRole;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.har.Har;
import dev.proofload.har.Recording;
import dev.proofload.settings.Account;
import dev.proofload.settings.Encoding;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Product;
import dev.proofload.system.vaadin.Bookstore;
import dev.proofload.system.vaadin.LoggedTransport;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.recording.Converter;
import dev.proofload.vaadin.recording.steps.Journey;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The bookstore's order, recorded once in Chromium. */
class RecordedOrderTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Account SECOND = new Account("user2", "book-2", Map.of());
    private static RunningDemo bookstore;
    private static Path har;

    @BeforeAll
    static void read() throws IOException {
        bookstore = Demos.shared("bookstore");
        har = Recorded.of("order", List.of(address().getPort()), () -> new Recorded(record(), "user1", List.of()))
                .har();
    }

    private static Path record() {
        return Chromium.record("order", visit -> {
            visit.logIn(address(), new Account("user1", "book-1", Map.of()))
                    .link("Orders")
                    .button("Create");
            visit.button("Choose customer").click("Cedar Books").button("Select");
            visit.button("Add line")
                    .click(visit.input("Product"))
                    .click(visit.page().getByRole(AriaRole.OPTION).nth(1));
            visit.type("Quantity", "3")
                    .button("OK")
                    .type("Note", "Ring twice")
                    .button("Save")
                    .see("saved")
                    .logOut();
        });
    }

    @Test
    void theSameCallsReachTheServerAsFromChromium() throws IOException {
        List<String> browser = new ArrayList<>();
        JSON.readTree(har.toFile())
                .findValues("postData")
                .forEach(body -> browser.addAll(calls(body.path("text").asText())));
        LoggedTransport transport = new LoggedTransport(LoggedTransport.CLIENT);
        try (Recording recording = Har.read(har, Encoding.UTF_8);
                VaadinUser user = new VaadinUser(transport, new UserSettings(address(), true, 1), name -> null)) {
            user.useAccount(SECOND.username(), SECOND.password());
            Converter.convert(recording, "order", List.of())
                    .items()
                    .forEach(item -> user.perform(Duration.ofMinutes(1), ((Journey.ScreenStep) item).step()));
        }
        List<String> ours = transport.sent.stream()
                .flatMap(request -> calls(Objects.toString(request.body(), "")).stream())
                .toList();

        // What is left out is a component's report of its own defaults and looks, and the repeat of a range already
        // sent.
        Predicate<String> counts = Pattern.compile(
                        "\\d+ (\\S+-changed|(_inputElementValue|primarySection|drawerOpened)=.*|\\w+=(false|\"\")|setViewportRange\\[0,50]|confirmUpdate.*)")
                .asMatchPredicate()
                .negate();
        assertThat(ours.stream().filter(counts))
                .hasSizeGreaterThan(15)
                .containsExactlyInAnyOrderElementsOf(
                        browser.stream().filter(counts).toList());
        assertThat(browser).containsAll(ours);
    }

    @Test
    void thePlanSurvivesTheNextReleaseAndItsChecksCatchFaults() throws Exception {
        Converted plan = Converted.of(har);
        RunningDemo changed = Bookstore.changed();
        String port = "port=" + Demos.parameters(changed, "login").get("port");
        plan.verify(SECOND, port);

        for (var fault : Map.of("wrong-customer", "Select", "line-dropped", "OK", "save-throws", "Save")
                .entrySet()) {
            Bookstore.plant(changed, fault.getKey(), 1);
            try {
                assertThat(plan.tryReplay(SECOND, port)
                                .label(fault.getValue())
                                .path("errors")
                                .asInt())
                        .as(fault.getKey())
                        .isEqualTo(1);
            } finally {
                Bookstore.heal(changed);
            }
        }
    }

    @Test
    void severalRecordingsRunInTheirMixAndAnExistingPlanIsKept() throws Exception {
        Path folder = Product.scratch("convert");
        Path again = Files.copy(har, folder.resolve("noch einmal.har"));
        Command convert = Product.proofload(
                        "convert", har.toString(), again.toString(), "--weights", "75,25", "-o", "mix.jmx")
                .in(folder);

        assertThat(convert.run().assertExit(0).console())
                .contains("order.har: 14 steps in 11 transactions", "Wrote mix.jmx");
        assertThat(convert.run().assertExit(2).console()).contains("mix.jmx exists", "--force");
        assertThat(Product.proofload("convert", har.toString(), "--weights", "75,25", "-o", "one.jmx")
                        .run()
                        .assertExit(2)
                        .console())
                .contains("--weights", "each of the 1 recording");
        Finished run = Product.proofload("run", "mix.jmx", "--smoke", "-JthreadCount=2", "-Jloops=4", "-JthinkScale=0")
                .with("-JusersFile=" + Product.HOME.plans().resolve("data/bookstore-users.csv"))
                .in(folder)
                .run()
                .assertExit(0);

        assertThat(run.summary().at("/labels/order - Save/count").asInt()).isEqualTo(6);
        assertThat(run.summary().at("/labels/noch einmal - Save/count").asInt()).isEqualTo(2);
        Converted plan = new Converted(folder.resolve("mix.jmx"));
        assertThat(plan.text()).doesNotContain("user1", "book-1", "JSESSIONID", "csrf");
        assertThat(plan.tryReplay(SECOND, "weights=1,2,3").console()).contains("2 weights, one for each child");
    }

    /** Half is one download and half is replies that the converter has to read. */
    @Test
    void twoHundredMegabytesConvertInASmallHeap() throws IOException {
        Path big = Product.scratch("big").resolve("big.har");
        JsonNode entries = JSON.readTree(har.toFile()).at("/log/entries");
        ObjectNode poll = (ObjectNode) StreamSupport.stream(entries.spliterator(), false)
                .filter(entry -> entry.at("/request/postData/text").asText().contains("Ring twice"))
                .findFirst()
                .orElseThrow()
                .deepCopy();
        poll.withObject("/request/postData").put("text", "{\"rpc\":[],\"syncId\":-1}");
        poll.withObject("/response/content").put("text", "{\"syncId\":-1,\"padding\":\"" + "x".repeat(50_000) + "\"}");
        ObjectNode download = poll.deepCopy();
        download.withObject("/request")
                .put("url", address() + "catalogue.pdf")
                .put("method", "GET")
                .remove(List.of("postData", "headers"));
        download.withObject("/response/content")
                .put("mimeType", "application/pdf")
                .put("text", "A".repeat(100 << 20));
        try (JsonGenerator out = JSON.createGenerator(Files.newOutputStream(big))) {
            out.writeRaw("{\"log\":{\"entries\":");
            out.writeStartArray();
            for (JsonNode entry : entries) {
                out.writeTree(entry);
            }
            out.writeTree(download);
            for (int i = 0; i < 2000; i++) {
                out.writeTree(poll);
            }
            out.writeEndArray();
            out.writeRaw("}}");
        }
        assertThat(Files.size(big)).isGreaterThan(200_000_000);

        Finished converted = Product.proofload("convert", big.toString(), "-o", "big.jmx")
                .env("JAVA_OPTS", "-Xmx256m")
                .run();
        Files.delete(big);

        assertThat(converted.assertExit(0).console()).contains("15 steps");
    }

    private static URI address() {
        return URI.create(bookstore.addresses().get(0) + "/");
    }

    /** Node ids are the same in two new pages that are used alike, so they are compared too. */
    private static List<String> calls(String body) {
        List<String> calls = new ArrayList<>();
        for (JsonNode call : body.startsWith("{") ? Replies.request(body).path("rpc") : List.<JsonNode>of()) {
            String what = switch (call.path("type").asText()) {
                case "event" ->
                    call.path("event").asText()
                            + StringUtils.stripStart(call.at("/data/route").asText(), "/");
                case "mSync" -> call.path("property").asText() + "=" + call.path("value");
                case "channel" -> "answer";
                default -> call.path("templateEventMethodName").asText() + call.path("templateEventMethodArgs");
            };
            if (!what.equals("ui-poll")) {
                calls.add(call.path("node") + " " + what);
            }
        }
        return calls;
    }
}
