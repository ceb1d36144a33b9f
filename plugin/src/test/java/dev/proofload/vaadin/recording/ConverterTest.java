package dev.proofload.vaadin.recording;

import static dev.proofload.vaadin.recording.HarWriter.APP;
import static dev.proofload.vaadin.recording.HarWriter.header;
import static dev.proofload.vaadin.recording.HarWriter.steps;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.testing.Engine;
import dev.proofload.vaadin.recording.steps.Journey;
import dev.proofload.vaadin.recording.steps.PlanText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.junit.jupiter.api.Test;

class ConverterTest {
    private final HarWriter har = new HarWriter();

    @Test
    void wordsComeBeforeAnIdAndAGeneratedIdIsNeverUsed() throws IOException {
        har.draw(2, 1, "vaadin-button", "Save", "id=save")
                .draw(3, 1, "vaadin-button", "Cart (3)")
                .draw(4, 1, "vaadin-button", "Go", "id=go-left")
                .draw(5, 1, "vaadin-button", "Go", "id=button-4711")
                .load()
                .click(2)
                .click(3)
                .click(4)
                .click(5);

        Journey journey = har.convert();

        assertThat(steps(journey))
                .containsExactly(
                        "click button \"Save\"",
                        "click button ~\"Cart\"",
                        "click #go-left",
                        "click button \"Go\" nth=2");
        assertThat(journey.notes()).singleElement().asString().startsWith("entry 7: button \"Go\" nth=2 counts places");
    }

    @Test
    void aCheckPinsNoNumberDateOrUserName() throws IOException {
        har.draw(2, 1, "vaadin-login-form", "")
                .load()
                .remove(2)
                .draw(3, 1, "vaadin-button", "Book")
                .draw(4, 1, "span", "Hello ann.lee, nice to see you")
                .send(
                        "{'type':'event','node':2,'event':'login','data':{'event.detail.username':'ann.lee','event.detail.password':'tip-top'}}")
                .draw(
                        5,
                        1,
                        "vaadin-notification",
                        "",
                        "opened=true",
                        "text=No 4711 for ann.lee is booked, Sunday 9 March 2031")
                .click(3);

        assertThat(steps(har.convert()))
                .containsExactly(
                        "log-in => expect-exact-text Hello *, nice to see you; expect button \"Book\"",
                        "click button \"Book\" => expect-exact-notification No * for * is booked, * * * *");
    }

    @Test
    void aLoginOfPlainFieldsIsOneStepAndLeavesNoTrace() throws IOException {
        har.draw(2, 1, "vaadin-text-field", "", "label=Name")
                .draw(3, 1, "vaadin-password-field", "", "label=Word")
                .draw(4, 1, "vaadin-button", "Enter")
                .load()
                .type(2, "ann.lee")
                .type(3, "tip-top")
                .remove(2)
                .remove(3)
                .remove(4)
                .draw(5, 1, "vaadin-text-field", "", "label=Owner")
                .click(4)
                .type(5, "ann.lee");

        Journey journey = har.convert();

        assertThat(steps(journey))
                .containsExactly(
                        "log-in button \"Enter\" => expect field \"Owner\"", "type field \"Owner\" ${username}");
        assertThat(journey.contains("tip-top") || journey.contains("ann.lee")).isFalse();
    }

    @Test
    void aRefusedLoginIsLeftOutAndListed() throws IOException {
        for (String password : List.of("typo", "tip-top")) {
            har.draw(2, 1, "vaadin-login-form", "", "action=login").load();
            har.page("POST", APP + "login", 302, "")
                    .withObject("/request/postData")
                    .put("text", "username=ann&password=" + password);
        }

        Journey journey = har.load().convert();

        assertThat(steps(journey)).containsExactly("log-in => expect-route");
        assertThat(journey.notes()).containsExactly("entry 8: Left out: the refused login before this one.");
    }

    @Test
    void aPageLoadedInAnEarlierSessionIsListed() throws IOException {
        String later = new String(har.load().bytes(), StandardCharsets.UTF_8)
                .replace("v-uiId=0", "v-uiId=3")
                .replace("v-uiId\\\":0", "v-uiId\\\":3");

        assertThat(har.convert().notes()).isEmpty();
        assertThat(HarWriter.convert(later.getBytes(StandardCharsets.UTF_8)).notes())
                .singleElement()
                .asString()
                .contains("a session that existed before", "Record again");
    }

    @Test
    void keystrokesMakeOneStepAndPausesAreThePersons() throws IOException {
        har.draw(2, 1, "vaadin-text-field", "", "label=Town")
                .draw(3, 1, "vaadin-button", "Find")
                .load()
                .pause(2000)
                .type(2, "C")
                .type(2, "Co")
                .type(2, "Cork")
                .pause(3000)
                .send("{'type':'event','node':1,'event':'ui-poll'}")
                .pause(1500)
                .click(3);

        Journey journey = har.convert();

        assertThat(steps(journey)).containsExactly("type field \"Town\" Cork", "click button \"Find\"");
        assertThat(journey.items().map(Journey.Item::pauseMillis)).containsExactly(0L, 2000L, 4500L);
        assertThat(journey.transactions())
                .extracting(Journey.Transaction::name)
                .containsExactly("Open start page", "Find");
    }

    @Test
    void aChangeThatCameByPollIsWaitedForAndIsNoPause() throws IOException {
        har.draw(2, 1, "vaadin-button", "Start")
                .load()
                .draw(4, 1, "span", "Working")
                .click(2)
                .pause(5000)
                .remove(4)
                .draw(3, 1, "span", "Report ready")
                .send("{'type':'event','node':1,'event':'ui-poll'}")
                .pause(1000)
                .click(2);

        Journey journey = har.convert();

        assertThat(steps(journey))
                .containsExactly(
                        "click button \"Start\"", "wait-for-exact-text Report ready", "click button \"Start\"");
        assertThat(journey.items().map(Journey.Item::pauseMillis)).containsExactly(0L, 0L, 0L, 1000L);
    }

    @Test
    void chromesFramesAreTimedInSecondsAndMayBeCut() throws IOException {
        har.pushes = true;
        har.draw(2, 1, "vaadin-button", "Start").load();
        assertThat(har.convert().notes())
                .singleElement()
                .asString()
                .contains("The page has push, and the recording holds none of it");
        ArrayNode frames = har.entry(
                        "GET", "ws://shop.test:8080/ui/VAADIN/push?v-r=push&v-uiId=0", null, 101, "x-unknown", "")
                .putArray("_webSocketMessages");
        String click = HarWriter.json("{'rpc':[{'type':'event','node':2,'event':'click'}],'syncId':1,'clientId':1}");
        String reply = har.draw(3, 1, "span", "Started").reply(false);
        double now = (har.time + 3000) / 1000.0;
        frames.addObject().put("type", "receive").put("time", now - 3).put("data", "7|id|0|X|");
        frames.addObject()
                .put("type", "send")
                .put("time", now)
                .put("data", click.length() + "|" + click.substring(0, 20));
        frames.addObject().put("type", "send").put("time", now).put("data", click.substring(20));
        frames.addObject().put("type", "receive").put("time", now + 0.01).put("data", reply.length() + "|" + reply);

        Journey journey = har.convert();

        assertThat(steps(journey)).containsExactly("click button \"Start\" => expect-exact-text Started");
        assertThat(journey.items().map(Journey.Item::pauseMillis)).containsExactly(0L, 3000L);
        assertThat(journey.notes()).isEmpty();
    }

    @Test
    void aRestCallStaysWithoutItsSecretsAndOtherServersAreListed() throws IOException {
        har.load();
        ObjectNode call = har.entry(
                "POST",
                APP + "api/pay/cookie-value-12345?access_token=abc&n=1",
                HarWriter.json("{'sum':'5','apiKey':'k3y'}"),
                201,
                "application/json",
                "{}");
        header(
                header(header(call, "Cookie", "JSESSIONID=cookie-value-12345"), "Authorization", "Bearer b34r"),
                "Content-Type",
                "application/json");
        har.entry("GET", "https://stats.example/hit?u=1", null, 200, "text/plain", "");
        har.entry("GET", APP + "VAADIN/build/app.js", null, 200, "text/javascript", "");

        Journey journey = har.convert();

        Journey.HttpCall kept =
                (Journey.HttpCall) journey.items().skip(1).findFirst().orElseThrow();
        assertThat(journey.items()).hasSize(2);
        assertThat(kept.url())
                .isEqualTo(
                        "${scheme}://${host}:${port}/ui/api/pay/${__P(token,)}?access_token=${__urlencode(${__P(access_token,)})}&n=1");
        assertThat(kept.body()).isEqualTo("{\"sum\":\"5\",\"apiKey\":\"${__P(apiKey,)}\"}");
        assertThat(kept.headers())
                .containsOnly(
                        Map.entry("Content-Type", "application/json"),
                        Map.entry("authorization", "${__P(authorization,)}"));
        assertThat(kept.status()).isEqualTo(201);
        assertThat(journey.notes())
                .contains("entry 5: Left out: requests to https://stats.example, which is not the app.");
        assertThat(journey.toString()).doesNotContain("cookie-value", "k3y", "b34r");
    }

    @Test
    void aPageInAnotherTabIsARequestAndHidesNoLaterOne() throws IOException {
        har.draw(2, 1, "vaadin-button", "Go").load().page("GET", APP + "help.html", 200, "<html></html>");
        har.click(2).entry("GET", APP + "api/stock", null, 200, "application/json", "{}");

        assertThat(steps(har.convert()))
                .containsExactly("click button \"Go\"", "GET /ui/help.html", "GET /ui/api/stock");
    }

    @Test
    void whatCannotBeTranslatedIsListedWithItsPlace() throws IOException {
        har.draw(2, 1, "vaadin-button", "Go").load().click(77).click(2);
        ((ObjectNode) har.entries.get(4).at("/response/content"))
                .put("text", "<html><title>Bad Gateway</title></html>");

        Journey journey = har.convert();

        assertThat(steps(journey)).containsExactly("click button \"Go\"");
        assertThat(journey.notes())
                .satisfiesExactly(
                        note -> assertThat(note).startsWith("entry 4: Left out: click on a component"),
                        note -> assertThat(note).startsWith("entry 5: ").contains("Bad Gateway"));
    }

    @Property(seed = "8")
    void typedTextStaysTextInJMeter(@ForAll("awkward") String typed) {
        Engine.boot();
        CompoundVariable field = new CompoundVariable(
                PlanText.render(typed + PlanText.expression("unset")).replace("${__char(36)}", "\\$"));

        assertThat(field.execute()).isEqualTo(typed + "${unset}");
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.strings().withChars("${}\\,()a ").ofMaxLength(12);
    }

    @Test
    void twoClicksAndADoubleClickAreOneStep() throws IOException {
        har.draw(2, 1, "div", "Tile").load().click(2).click(2).send("{'type':'event','node':2,'event':'dblclick'}");

        assertThat(steps(har.convert())).containsExactly("double-click \"Tile\"");
    }

    @Test
    void aPageThatIsLoadedAgainIsAReload() throws IOException {
        har.draw(2, 1, "h1", "Home").load().pause(2000).draw(2, 1, "h1", "Home").load();

        assertThat(steps(har.convert())).singleElement().asString().startsWith("reload");
    }

    @Test
    void aMoveThatNoLinkExplainsIsByRouteAndTheBrowsersButtonGoesBack() throws IOException {
        String move = "{'type':'event','node':1,'event':'ui-navigate','data':{'route':'%s','query':'','trigger':'%s'}}";
        har.load()
                .pause(2000)
                .send(move.formatted("stock/low", "client"))
                .pause(2000)
                .send(move.formatted("", "history"));

        assertThat(steps(har.convert()))
                .satisfiesExactly(
                        step -> assertThat(step).startsWith("navigate stock/low"),
                        step -> assertThat(step).startsWith("back"));
    }

    @Test
    void onlyAClickThatCallsItselfALogOutBecomesOne() throws IOException {
        for (String caption : List.of("Catalog offers", "btnLogout")) {
            har.draw(2, 1, "vaadin-button", caption).load().pause(2000).click(2);
            // The browser drops the reply that makes it leave.
            ((ObjectNode) har.entries.get(har.entries.size() - 1).at("/response/content")).remove("text");
        }

        assertThat(steps(har.load().convert()))
                .satisfiesExactly(
                        step -> assertThat(step).startsWith("click button \"Catalog offers\""),
                        step -> assertThat(step).startsWith("log-out button \"btnLogout\""));
    }

    @Test
    void aGridIsScrolledOnlyWhenTheBrowserAsksForLaterRows() throws IOException {
        String range =
                "{'type':'publishedEventHandler','node':2,'templateEventMethodName':'setRequestedRange','templateEventMethodArgs':[%d,100]}";
        har.draw(2, 1, "vaadin-grid", "", "id=books")
                .rowCount(2, 1000)
                .load()
                .send(range.formatted(0))
                .pause(2000)
                .send(range.formatted(400));

        assertThat(steps(har.convert())).containsExactly("scroll-to #books 450");
    }

    @Test
    void aPasswordThatAnUnknownComponentSendsStaysOutOfThePlan() throws IOException {
        har.draw(2, 1, "vaadin-login-form", "")
                .draw(3, 1, "pin-pad", "", "id=pad")
                .load()
                .send(
                        "{'type':'event','node':2,'event':'login','data':{'event.detail.username':'ann.lee','event.detail.password':'tip-top'}}")
                .pause(2000)
                .send("{'type':'mSync','node':3,'property':'secret','value':'open-sesame'}")
                .send(
                        "{'type':'publishedEventHandler','node':3,'templateEventMethodName':'sign','templateEventMethodArgs':[{'n':1},'tip-top']}");

        assertThat(steps(har.convert()))
                .endsWith(
                        "set-property #pad secret=\"${__P(secret,)}\"",
                        "call-method #pad sign [{\"n\":1},\"${password}\"]");
    }

    @Test
    void aCachedCallAndAFileBehindARedirectStayAndAScriptsPageIsListed() throws IOException {
        har.draw(2, 1, "vaadin-button", "Go").load();
        header(
                header(har.entry("GET", APP + "api/stock", null, 304, "application/json", ""), "Accept", "*/*"),
                "X-Tenant",
                "north");
        header(har.entry("GET", APP + "part", null, 200, "text/html", ""), "Accept", "*/*");
        har.page("GET", APP + "files/report", 302, "");
        header(har.entry("GET", APP + "store/report.pdf", null, 200, "application/pdf", ""), "Accept", "text/html");
        Journey journey = har.click(2).convert();

        assertThat(steps(journey))
                .containsExactly(
                        "GET /ui/api/stock", "click button \"Go\"", "GET /ui/files/report", "GET /ui/store/report.pdf");
        assertThat(journey.contains("x-tenant=north")).isTrue();
        assertThat(journey.notes()).singleElement().asString().contains("entry 5: Left out: GET " + APP + "part");
    }

    @Test
    void aPlainFormWithoutAPasswordIsListedAndIsNoLogin() throws IOException {
        har.load()
                .page("POST", APP + "pay", 302, "")
                .withObject("/request/postData")
                .put("text", "sum=5");
        Journey journey = har.load().convert();

        assertThat(steps(journey)).singleElement().asString().startsWith("open");
        assertThat(journey.notes()).singleElement().asString().contains("POST " + APP + "pay, a plain form");
    }
}
