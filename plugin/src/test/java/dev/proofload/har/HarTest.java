package dev.proofload.har;

import static dev.proofload.vaadin.recording.HarWriter.APP;
import static dev.proofload.vaadin.recording.HarWriter.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.recording.HarWriter;
import dev.proofload.vaadin.recording.steps.Journey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HarTest {
    private static HarWriter visit() {
        return new HarWriter()
                .draw(2, 1, "vaadin-button", "Grüß")
                .load()
                .draw(3, 1, "span", "Done")
                .click(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE"})
    void aFileSavedAgainOnWindowsGivesTheSameSteps(String charset) throws IOException {
        String saved = "\uFEFF" + visit().har.toPrettyString().replace("\n", "\r\n");

        assertThat(steps(HarWriter.convert(saved.getBytes(charset))))
                .containsExactly("click button \"Grüß\" => expect-exact-text Done");
    }

    @Test
    void keysAndEntriesMayComeInAnyOrderAndBodiesInBase64() throws IOException {
        HarWriter har = visit();
        har.entries.insert(0, har.entries.remove(3));
        for (JsonNode content : har.har.findValues("content")) {
            ((ObjectNode) content)
                    .put("encoding", "base64")
                    .put(
                            "text",
                            Base64.getEncoder()
                                    .encodeToString(
                                            content.path("text").asText().getBytes(StandardCharsets.UTF_8)));
        }
        byte[] sorted = HarWriter.JSON
                .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsBytes(HarWriter.JSON.convertValue(har.har, Map.class));

        assertThat(steps(HarWriter.convert(sorted)))
                .isEqualTo(steps(visit().convert()))
                .hasSize(1);
    }

    @Test
    void aLoginPageWhoseBodiesChromeDroppedStillGivesALogin() throws IOException {
        HarWriter har = new HarWriter().load();
        har.har.findValues("content").forEach(content -> ((ObjectNode) content).remove("text"));
        har.page("POST", APP + "login", 302, "")
                .withObject("/request/postData")
                .put("text", "_csrf=x&username=ann&password=tip-top");
        har.draw(2, 1, "vaadin-button", "Go").load().click(2);

        assertThat(steps(har.convert())).containsExactly("log-in => expect-route", "click button \"Go\"");
    }

    @Test
    void aPageThatAServiceWorkerPassesOnIsOneRequest() throws IOException {
        HarWriter har =
                new HarWriter().draw(2, 1, "vaadin-button", "Log out").load().click(2);
        ((ObjectNode) har.entries.get(3).at("/response/content")).remove("text");
        HarWriter.header(har.entry("GET", APP + "bye", null, 302, "x-unknown", ""), "Upgrade-Insecure-Requests", "1");
        har.pause(-15).page("GET", APP + "bye", 302, "");

        assertThat(steps(har.load().convert())).containsExactly("log-out button \"Log out\" => expect-route");
    }

    @Test
    void withoutBodiesItSaysHowToRecordAgain() {
        HarWriter har = visit();
        har.har.findValues("content").forEach(content -> ((ObjectNode) content).remove("text"));

        assertThatThrownBy(har::convert).hasMessageContainingAll("test.har has no response bodies", "HAR with content");
    }

    @Test
    void oneThatStartsMidSessionSaysHowToRecordAgain() {
        HarWriter har = visit().load();
        har.entries.remove(1);

        assertThatThrownBy(har::convert)
                .hasMessageContainingAll("starts in the middle of a session: entry 2", "private window");
    }

    @Test
    void aSocketWithoutFramesNamesFirefox() {
        HarWriter har = new HarWriter().load();
        har.entries.remove(2);
        har.entry("GET", "ws://shop.test:8080/ui/VAADIN/push?v-r=push&v-uiId=0", null, 101, "", "");

        assertThatThrownBy(har::convert).hasMessageContainingAll("has no WebSocket frames", "Firefox");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                   | is not a HAR file: it has no log.entries
            {"info": {"name": "a collection"}}   | is not a HAR file: it has no log.entries
            <html>secret-word</html>             | is not a HAR file: it is not whole JSON at line 1
            {"log": {"entries": []}}             | has no request to a Vaadin 24 or 25 app
            {"log": {"entries": [{}, secret-word | is damaged in entry 1
            """)
    void aForeignFileIsNamedAndNotQuoted(String content, String message) {
        assertThatThrownBy(() -> HarWriter.convert(content.getBytes(StandardCharsets.UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        byte[] deep = ("{\"log\":{\"entries\":[" + "[".repeat(5000)).getBytes(StandardCharsets.UTF_8);

        assertThatThrownBy(() -> HarWriter.convert(deep)).hasMessageContainingAll("past a limit", "1000");
    }

    @Property(seed = "8")
    void aFileCutAnywhereAmongItsEntriesIsCalledCutOff(@ForAll @IntRange(min = 1, max = 1500) int missing) {
        byte[] whole = visit().bytes();

        assertThatThrownBy(() -> HarWriter.convert(Arrays.copyOf(whole, whole.length - missing)))
                .hasMessageContaining("is cut off in entry");
    }

    @Property(seed = "8", tries = 500)
    void anyChangedByteGivesAJourneyOrAMessage(@ForAll @IntRange(max = 100_000) int place, @ForAll byte value)
            throws IOException {
        byte[] har = visit().bytes();
        har[place % har.length] = value;
        try {
            assertThat(HarWriter.convert(har).transactions()).isNotEmpty();
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageStartingWith("test.har");
        }
    }

    @Test
    void workOnAPageThatChromeHasForgottenIsRefused() {
        HarWriter har = visit();
        har.har.findValues("content").forEach(content -> ((ObjectNode) content).remove("text"));

        assertThatThrownBy(har.load()::convert)
                .hasMessageContainingAll("lacks the replies of the page that entry 4 acts on", "before you log out");
    }

    @Test
    void aProvidersPageThatChromeHasForgottenGivesALogInStep() throws IOException {
        HarWriter har = new HarWriter();
        har.page("GET", APP + "orders", 302, "");
        har.page("GET", "https://id.test/auth?state=once", 200, "");
        har.page("POST", "https://id.test/login?code=once", 302, "")
                .withObject("/request/postData")
                .put("text", "loginName=ann&passcode=tip-top");
        Journey journey = har.load().convert();

        assertThat(journey.items().findFirst().orElseThrow().toString()).contains("open");
        assertThat(steps(journey)).containsExactly("log-in => expect-route");
        assertThat(journey.contains("orders")).isTrue();
        assertThat(journey.toString()).doesNotContain("once", "tip-top");
    }

    @Test
    void theBeaconOfAPageThatIsLeftIsNoMessageEvenWithCounters() throws IOException {
        HarWriter har = new HarWriter();
        String beacon = HarWriter.json("{'rpc':[],'syncId':4,'clientId':4,'UNLOAD':true}");
        har.entry("POST", APP + "?v-r=uidl&v-uiId=7", beacon, 0, "", "");
        har.load().entry("POST", APP + "?v-r=uidl&v-uiId=0", beacon, 0, "", "");

        assertThat(steps(har.load().convert())).singleElement().asString().startsWith("reload");
    }
}
