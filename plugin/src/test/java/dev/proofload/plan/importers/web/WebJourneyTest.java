package dev.proofload.plan.importers.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.har.Har;
import dev.proofload.har.HarEntry;
import dev.proofload.har.Recording;
import dev.proofload.net.Urls;
import dev.proofload.plan.importers.ImportedPlan;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.yaml.YamlPlanReader;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.Variables;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlWriter;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebJourneyTest {
    private static final String JSON = "Content-Type: application/json";
    private static final String HTML = "Content-Type: text/html";
    private static final String FORM = "Content-Type: application/x-www-form-urlencoded";

    private final ObjectNode har = JsonNodeFactory.instance.objectNode();
    private final ArrayNode entries = har.putObject("log").putArray("entries");
    private String app = "http://app.test";
    private long now;
    private ImportedPlan plan;

    /** Each side is its headers, and after an empty line its body. */
    private void record(String line, String request, int status, String reply) {
        ObjectNode entry = entries.addObject()
                .put("startedDateTime", Instant.ofEpochMilli(now += 20).toString())
                .put("time", 10);
        String address = line.split(" ")[1];
        ObjectNode sent = entry.putObject("request")
                .put("method", line.split(" ")[0])
                .put("url", address.startsWith("/") ? app + address : address);
        side(sent, "postData", request);
        side(entry.putObject("response").put("status", status), "content", reply);
    }

    private static void side(ObjectNode side, String body, String text) {
        ArrayNode headers = side.putArray("headers");
        StringUtils.substringBefore(text, "\n\n")
                .lines()
                .forEach(line ->
                        headers.addObject().put("name", line.split(": ")[0]).put("value", line.split(": ", 2)[1]));
        side.putObject(body).put("text", StringUtils.substringAfter(text, "\n\n"));
    }

    private <T> T imported(Function<WebJourney, T> use, String... unique) throws IOException {
        List<HarEntry> read = new ArrayList<>();
        plan = new ImportedPlan(List.of(unique));
        try (Recording bodies = Har.read(
                "test.har",
                new ByteArrayInputStream(har.toString().getBytes(StandardCharsets.UTF_8)),
                Encoding.UTF_8,
                read::add)) {
            return use.apply(new WebJourney(plan, bodies.name(), read, List.of()));
        }
    }

    private String yaml(String... unique) throws IOException {
        return imported(journey -> YamlWriter.write(plan.document(plan.journeys(), List.of())), unique);
    }

    private String journeyStep() {
        return plan.journeys().get(0).steps().get(0).name();
    }

    private void recordNotes() {
        record(
                "POST /login",
                JSON + "\n\n{\"user\":\"ann\",\"password\":\"s3cret-pw\"}",
                200,
                JSON + "\n\n{\"token\":\"a1b2c3d4e5f6\"}");
        now += 2000;
        String bearer = "Authorization: Bearer a1b2c3d4e5f6";
        record(
                "POST /notes",
                bearer + "\n" + JSON + "\n\n{\"title\":\"Milk\",\"count\":1}",
                201,
                JSON + "\n\n{\"id\":1,\"title\":\"Milk\"}");
        record("GET /shelves/1?page=1", bearer, 200, JSON + "\n\n[]");
        record("PUT /notes/1", bearer + "\n" + JSON + "\n\n{\"noteId\":1,\"count\":1}", 200, JSON + "\n\n{\"id\":1}");
    }

    @Test
    void whenAnIdAndANumberAreEqualByChanceTheRepliesAddressOrTheFieldsNameDecides() throws IOException {
        String issue = JSON + "\n\n{\"id\":1,\"url\":\"http://app.test/issues/1\",\"number\":1}";
        record("POST /issues", JSON + "\n\n{}", 201, issue);
        record("GET /issues/1", "", 200, issue);
        record("POST /votes", JSON + "\n\n{\"issueNumber\":1}", 204, "");

        assertThat(yaml())
                .contains("issueId: $.url | regex /issues/(\\d+)", "get: /issues/${issueId}")
                .contains("issueNumber: $.number", "issueNumber: ${number:issueNumber}")
                .doesNotContain("$.id: ${issueId}", "same value");
    }

    @Test
    void whenNothingDecidesBetweenAnIdAndANumberTheChoiceIsListed() throws IOException {
        record("POST /issues", JSON + "\n\n{}", 201, JSON + "\n\n{\"id\":1,\"number\":1}");
        record("DELETE /issues/1", "", 204, "");

        assertThat(yaml()).contains("issueId: $.id", "where $.number had the same value");
    }

    @Test
    void aSmallIdIsPassedOnOnlyWhereTheNamesAgree() throws IOException {
        recordNotes();
        record("GET /app.js", "", 200, "");
        record("POST http://stats.test/hit", "", 200, "");

        assertThat(yaml())
                .contains(
                        "noteId: $.id",
                        "put: /notes/${noteId}",
                        "noteId: ${number:noteId}",
                        "count: 1",
                        "get: /shelves/1")
                .contains(
                        "page: \"1\"",
                        "Bearer ${token}",
                        "password: ${password}",
                        "user: ${username}",
                        "think: 2s",
                        "$.title: Milk")
                .contains(
                        "1 request for static files",
                        "1 request to http://stats.test",
                        "after /shelves is sent as recorded")
                .doesNotContain("s3cret", "a1b2c3");
    }

    @Test
    void valuesAreFoundInHeadersCookiesScriptsRedirectsAndLists() throws IOException {
        record(
                "GET /",
                "",
                200,
                HTML
                        + "\nSet-Cookie: XSRF-TOKEN=ab12cd34ef%3D; Path=/\nETag: \"7\"\n\n<script>boot({nonce:'f00d1234f00d1234'})</script>");
        record(
                "POST /orders",
                "X-XSRF-TOKEN: ab12cd34ef=\nIf-Match: \"7\"\n" + FORM + "\n\nn=f00d1234f00d1234&what=Tea+pot",
                302,
                "Location: /orders/4?code=a%2Fb%2B12345678");
        record(
                "GET /orders/4?code=a%2Fb%2B12345678",
                "", 200, JSON + "\n\n{\"lines\":[{\"id\":8,\"what\":\"Cup\"},{\"id\":9,\"what\":\"Tea pot\"}]}");
        record(
                "POST /orders/4/lines/9",
                "Content-Type: multipart/form-data; boundary=b\n\n--b\r\nContent-Disposition: form-data; name=\"c\"\r\n\r\na/b+12345678\r\n--b--\r\n",
                204,
                "");

        assertThat(yaml("Tea"))
                .contains(
                        "cookie XSRF-TOKEN",
                        "${__urldecode(${xsrfToken})}",
                        "If-Match: ${etag}",
                        "n: ${n}",
                        "followRedirects: true")
                .contains(
                        "redirect | regex /orders/(\\d+)",
                        "redirect | query code",
                        "c: ${orderCode}",
                        "/orders/${orderId}/lines/${lineId}")
                .contains("$.lines[?(@.what == 'Tea${unique} pot')].id")
                .doesNotContain("f00d", "ab12", "12345678");
    }

    @Test
    void aSecretWithNoSourceIsNowhereInThePlan() throws IOException {
        record("GET /feed/k3y-0f-ann", "Cookie: _ga=GA1.2; sessionid=abcdefgh1234", 200, "");
        record("POST /rpc?api_key=k3y-0f-ann", "Content-Type: text/xml\n\n<a><password>hunter</password></a>", 200, "");

        assertThat(yaml())
                .contains("/feed/${apiKey}", "<password>${password}</password>", "(_ga)")
                .doesNotContain("k3y", "hunter", "abcdefgh");
    }

    @Test
    void aPageIsCheckedByWhatHoldsForAnyUserOnAnyDay() throws IOException {
        record("POST /in", FORM + "\n\nuser=ann&password=x", 200, HTML + "\n\n<title>Ann | 3 May | Inbox</title>");

        assertThat(yaml()).contains("title: contains Inbox", "[name=user]").doesNotContain("Ann", "May");
    }

    @Test
    void aTimeMayHaveASpaceAndAnOffsetWithoutAColon() throws IOException {
        record("GET /a", "", 204, "");
        record("GET /b", "", 204, "");
        ((ObjectNode) entries.get(1)).put("startedDateTime", "1970-01-01 05:30:03.030+0530");

        assertThat(yaml()).contains("think: 3s");
    }

    @Test
    void aRecordingOfStaticFilesIsRefused() {
        record("GET /app.css", "", 200, "");

        assertThatThrownBy(this::yaml)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no request to a web app");
    }

    @Test
    void aFormIsReplayedWithFreshTokensAndFailsWhenItIsShownAgain(@TempDir Path folder) throws Exception {
        AtomicInteger issued = new AtomicInteger();
        List<String> posted = new CopyOnWriteArrayList<>();
        String form =
                "<title>Shop</title><form><input type=hidden name=csrf value=%s><input type=password name=word></form>";
        try (WebServer server = new WebServer()) {
            app = StringUtils.removeEnd(
                    server.page("/", 200, exchange -> {
                        String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
                        posted.add(body);
                        return body.endsWith("word=right")
                                ? "<title>Shop</title>"
                                : form.formatted("t" + issued.incrementAndGet());
                    }),
                    "/");
            record("GET /", "", 200, HTML + "\n\n" + form.formatted("old"));
            record("POST /", FORM + "\n\ncsrf=old&name=Tea&word=recorded", 200, HTML + "\n\n<title>Shop</title>");
            yaml("Tea");
            plan.write(folder.resolve("shop.yaml"), List.of());

            Engine.run(folder.resolve("shop.yaml"), "password=right", "loops=2", "proofload.smoke=true")
                    .assertExit(0);
            assertThat(String.join(" ", posted))
                    .matches(" csrf=t1&name=Tea([a-z]{8})&word=right  csrf=t2&name=Tea(?!\\1)[a-z]{8}&word=right");
            assertThat(Engine.run(folder.resolve("shop.yaml"), "password=wrong", "proofload.smoke=true")
                            .assertExit(1)
                            .console())
                    .contains("expected nothing");
        }
    }

    @Test
    void aReplayMayDifferInValuesButNotInShape() throws IOException {
        record("GET /me", "", 200, JSON + "\n\n{\"name\":\"Ann\",\"home\":{\"zip\":1}}");
        Function<String, List<ReplayedStep>> replay =
                body -> List.of(new ReplayedStep(journeyStep(), "", "", "application/json", body));

        imported(journey -> {
            assertThat(journey.firstDifference(replay.apply("{\"name\":\"Bob\",\"home\":{\"zip\":2}}")))
                    .isEmpty();
            assertThat(journey.firstDifference(replay.apply("{\"name\":\"Bob\",\"home\":{}}"))
                            .orElseThrow())
                    .contains("Step 1 of 1", "lacks $.home.zip");
            return assertThat(journey.firstDifference(List.of()).orElseThrow()).contains("did not run");
        });
    }

    @Property(seed = "1", tries = 60)
    void typedTextStaysTextAndAnyCreatedIdIsKept(
            @ForAll
                    @Chars({'$', '{', '}', '\\', '"', '\'', ':', ' ', '\n', '#', 'a', '1', '\u00e9', '%', '&'})
                    @StringLength(max = 12)
                    String text,
            @ForAll @IntRange(max = 200_000) int id)
            throws IOException {
        entries.removeAll();
        String sent = JsonNodeFactory.instance.objectNode().put("text", text).toString();
        record("POST /notes", JSON + "\n\n" + sent, 201, JSON + "\n\n{\"id\":" + id + "," + sent.substring(1));
        record("POST /notes/" + id, FORM + "\n\nother=" + Urls.encode(text), 204, "");

        List<PlanElement> steps = YamlPlanReader.read(Path.of("a.yaml"), YamlReader.read("a.yaml", yaml()))
                .all()
                .filter(each -> each.text("method").isPresent())
                .toList();

        Variables none = Variables.of(Map.of());
        assertThat(JsonTemplate.of(steps.get(0).text("json").orElseThrow()).fill(none))
                .isEqualTo(sent);
        assertThat(steps.get(1).text("url")).contains("/notes/${noteId}");
        assertThat(Pairs.parse(steps.get(1).text("form").orElseThrow())
                        .get(0)
                        .value()
                        .fill(none))
                .isEqualTo(text);
    }
}
