package dev.proofload.vaadin.recording;

import static dev.proofload.vaadin.recording.HarWriter.APP;
import static dev.proofload.vaadin.recording.HarWriter.header;
import static dev.proofload.vaadin.recording.HarWriter.steps;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.testing.Engine;
import dev.proofload.vaadin.jmeter.recording.RecordedPlan;
import dev.proofload.vaadin.recording.steps.Journey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertedStepsTest {
    private final HarWriter har = new HarWriter();

    @Test
    void likeStepsAreNamedByTheirPlaceAndThoseWithoutACheckAreListed() throws IOException {
        har.draw(2, 1, "vaadin-button", "Save")
                .draw(3, 1, "vaadin-button", "", "icon=vaadin:minus-circle-o")
                .load()
                .click(2)
                .click(2)
                .click(3)
                .draw(4, 1, "vaadin-dialog", "", "opened=true", "headerTitle=Address")
                .draw(5, 4, "vaadin-button", "Save")
                .click(3)
                .remove(4)
                .draw(6, 1, "vaadin-notification", "", "opened=true", "text=1 entry due on 2 April")
                .click(5);

        Journey journey = har.convert();

        assertThat(journey.transactions())
                .extracting(Journey.Transaction::name)
                .containsExactly(
                        "Open start page", "Save", "Save 2", "Click minus icon", "Open Address", "Save in Address");
        assertThat(journey.items().map(Journey.Item::name))
                .doesNotHaveDuplicates()
                .contains("click \"Save\" in Address");
        assertThat(steps(journey))
                .endsWith(
                        "click button \"Save\" => expect-exact-notification * entr* due on * *; expect-absent dialog \"Address\"");
        assertThat(journey.remarks())
                .singleElement()
                .asString()
                .startsWith("No check for: click \"Save\", click \"Save\" 2, click minus icon. ");
    }

    @Test
    void editsOfPlainElementsAreStepsAndTheWindowsFocusIsNot() throws IOException {
        har.draw(2, 1, "input", "", "type=color")
                .draw(3, 1, "span", "Title")
                .load()
                .send(
                        "{'type':'mSync','node':2,'property':'value','value':'#336699'},{'type':'event','node':2,'event':'change'}")
                .send("{'type':'event','node':1,'event':'vaadin-page-visibility-change'}")
                .send("{'type':'event','node':3,'event':'input','data':{'event.target.innerHTML':'Titles'}}");

        Journey journey = har.convert();

        assertThat(steps(journey))
                .satisfiesExactly(
                        step -> assertThat(step).startsWith("type field #336699"),
                        step -> assertThat(step)
                                .startsWith("fire-event \"Title\" input")
                                .contains("Titles"));
        assertThat(journey.notes()).noneMatch(note -> note.contains("Left out"));
    }

    @Test
    void aSecondQuickClickMakesADoubleClick() throws IOException {
        har.draw(2, 1, "vaadin-button", "Pay")
                .put(2, 4, "click", "")
                .load()
                .click(2)
                .click(2)
                .send("{'type':'event','node':2,'event':'click','data':{'event.detail':2}}");

        assertThat(steps(har.convert())).containsExactly("click button \"Pay\"", "double-click button \"Pay\"");
    }

    @Test
    void theClickThatOpensAMenuIsPartOfTheChoice() throws IOException {
        har.draw(2, 1, "vaadin-button", "Person")
                .script(2, "click", "$0.$contextMenuTargetConnector.updateOpenOn($1)")
                .load()
                .draw(3, 1, "vaadin-context-menu", "")
                .draw(4, 3, "vaadin-context-menu-item", "John")
                .send(
                        "{'type':'event','node':2,'event':'click'},{'type':'event','node':2,'event':'vaadin-context-menu-before-open'}")
                .click(4);

        assertThat(steps(har.convert())).singleElement().asString().startsWith("context-menu button \"Person\" John");
    }

    @Test
    void aTypedEntryThatLeavesAPlainListIsCounted() throws IOException {
        har.draw(2, 1, "vaadin-text-field", "", "label=Item")
                .draw(3, 1, "vaadin-button", "Add")
                .load()
                .type(2, "Milk")
                .draw(4, 1, "div", "")
                .draw(5, 4, "span", "Milk")
                .draw(6, 4, "vaadin-button", "Drop")
                .click(3)
                .remove(4)
                .draw(7, 1, "vaadin-notification", "", "opened=true", "text=Dropped")
                .click(6);

        assertThat(steps(har.convert()).get(2))
                .startsWith("click button \"Drop\" => expect-exact-notification Dropped; expect-count \"Milk\" -1");
    }

    @ParameterizedTest
    @CsvSource({"false, text", "true, text", "true, bytes", "true, base64", "false, garbled", "true, missing"})
    void anUploadKeepsItsFileIfTheRecordingHasItWhole(boolean multipart, String form, @TempDir Path folder)
            throws IOException {
        byte[] file =
                "name\r\nZoë\r\n".getBytes(form.equals("text") ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
        String head =
                multipart ? "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"../a.csv\"\r\n\r\n" : "";
        String tail = multipart ? "\r\n--b--\r\n" : "";
        byte[] body =
                (head + new String(file, StandardCharsets.ISO_8859_1) + tail).getBytes(StandardCharsets.ISO_8859_1);
        String recorded = switch (form) {
            case "bytes" -> new String(body, StandardCharsets.ISO_8859_1);
            case "base64" -> Base64.getEncoder().encodeToString(body);
            case "missing" -> head + tail;
            default -> new String(body, StandardCharsets.UTF_8);
        };
        har.draw(2, 1, "vaadin-upload", "")
                .put(2, 3, "target", "VAADIN/dynamic/resource/0/x/upload")
                .load();
        ObjectNode post = har.entry("POST", APP + "VAADIN/dynamic/resource/0/x/upload", recorded, 200, "text/html", "");
        header(post, "Content-Type", multipart ? "multipart/form-data; boundary=b" : "text/csv");
        header(header(post, "Content-Length", "" + body.length), "X-Filename", "..%2Fa.csv");
        Engine.boot();

        Journey journey = har.convert();
        new RecordedPlan(List.of(journey), List.of()).save(folder.resolve("plan.jmx"));

        String value = StringUtils.substringAfter(steps(journey).get(0), "upload upload ");
        if (form.matches("garbled|missing")) {
            assertThat(value).endsWith("a.csv " + body.length + "B");
            assertThat(journey.notes()).singleElement().asString().contains("made-up content");
        } else {
            assertThat(value).matches("uploads/\\w+/.._a.csv");
            assertThat(folder.resolve(value)).hasBinaryContent(file);
        }
    }
}
