package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.har.Har;
import dev.proofload.har.Recording;
import dev.proofload.settings.Encoding;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.recording.steps.Journey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes the HAR of a made-up Vaadin 24 app, a request at a time. JSON is given with single quotes. */
public final class HarWriter {
    public static final String APP = "http://shop.test:8080/ui/";
    public static final ObjectMapper JSON = new ObjectMapper();

    public final ObjectNode har = JSON.createObjectNode();
    public final ArrayNode entries = har.putObject("log").put("version", "1.2").putArray("entries");
    long time = Instant.parse("2031-03-09T12:00:00Z").toEpochMilli();
    private ArrayNode changes = JSON.createArrayNode();
    private ArrayNode scripts = JSON.createArrayNode();
    private int syncId;
    boolean pushes;

    /** Loads the start page, with what has been drawn so far. */
    public HarWriter load() {
        syncId = 0;
        page("GET", APP, 200, "<html></html>");
        String body =
                "{'node':1,'type':'put','feat':0,'key':'tag','value':'body'},{'node':1,'type':'put','feat':4,'key':'ui-navigate','value':''}";
        entry(
                "GET",
                APP + "?v-r=init&location=&query=",
                null,
                200,
                "application/json",
                json("{'appConfig':{'v-uiId':0,'uidl':{'syncId':0,'changes':[" + body
                        + (pushes ? ",{'node':1,'type':'put','key':'pushMode','feat':5,'value':'AUTOMATIC'}" : "")
                        + "]}}}"));
        return send("{'type':'event','node':1,'event':'ui-navigate','data':{'route':'','query':'','trigger':''}}");
    }

    /** An element that the next reply brings. Its text is its own, and its settings are {@code name=value} properties. */
    public HarWriter draw(int id, int parent, String tag, String text, String... settings) {
        put(id, 0, "tag", tag);
        if (!text.isEmpty()) {
            put(id, 1, "textContent", text);
        }
        Stream.of(settings)
                .forEach(setting -> put(
                        id, 1, StringUtils.substringBefore(setting, "="), StringUtils.substringAfter(setting, "=")));
        changes.addObject()
                .put("node", parent)
                .put("type", "splice")
                .put("feat", 2)
                .put("index", 999)
                .putArray("addNodes")
                .add(id);
        return this;
    }

    HarWriter put(int id, int feature, String key, String value) {
        changes.addObject()
                .put("node", id)
                .put("type", "put")
                .put("feat", feature)
                .put("key", key)
                .put("value", value);
        return this;
    }

    HarWriter rowCount(int grid, int count) {
        ArrayNode script = scripts.addArray();
        script.addArray().add(0).add(grid);
        script.add(count).add("$0.$connector.updateSize($1)");
        return this;
    }

    HarWriter script(int node, String argument, String text) {
        ArrayNode script = scripts.addArray();
        script.addArray().add(0).add(node);
        script.add(argument).add(text);
        return this;
    }

    HarWriter remove(int id) {
        changes.addObject().put("node", id).put("type", "detach");
        return this;
    }

    public HarWriter click(int id) {
        return send("{'type':'event','node':" + id + ",'event':'click'}");
    }

    HarWriter type(int id, String text) {
        ObjectNode call = JSON.createObjectNode()
                .put("type", "mSync")
                .put("node", id)
                .put("property", "value")
                .put("value", text);
        return sendJson(call.toString());
    }

    HarWriter send(String calls) {
        return sendJson(json(calls));
    }

    private HarWriter sendJson(String calls) {
        String request = "{\"csrfToken\":\"the-security-key\",\"rpc\":[" + calls + "],\"syncId\":" + syncId
                + ",\"clientId\":" + syncId + "}";
        entry("POST", APP + "?v-r=uidl&v-uiId=0", request, 200, "application/json", reply(false));
        return this;
    }

    /** The server's next message, with what has been drawn. */
    String reply(boolean pushed) {
        ObjectNode message = JSON.createObjectNode().put("syncId", ++syncId);
        message.set("changes", changes);
        if (!scripts.isEmpty()) {
            message.set("execute", scripts);
            scripts = JSON.createArrayNode();
        }
        message.putObject("meta").put("async", pushed);
        changes = JSON.createArrayNode();
        return "for(;;);[" + message + "]";
    }

    public HarWriter pause(long millis) {
        time += millis;
        return this;
    }

    public ObjectNode page(String method, String url, int status, String html) {
        return header(entry(method, url, null, status, "text/html", html), "Accept", "text/html,*/*");
    }

    public ObjectNode entry(String method, String url, String sent, int status, String type, String received) {
        ObjectNode entry = entries.addObject()
                .put("startedDateTime", Instant.ofEpochMilli(time).toString())
                .put("time", 10.5);
        ObjectNode request = entry.putObject("request").put("method", method).put("url", url);
        request.putArray("headers");
        if (sent != null) {
            request.putObject("postData").put("text", sent);
        }
        entry.putObject("response")
                .put("status", status)
                .putObject("content")
                .put("mimeType", type)
                .put("text", received);
        time += 20;
        return entry;
    }

    public static ObjectNode header(ObjectNode entry, String name, String value) {
        entry.withArray("/request/headers").addObject().put("name", name).put("value", value);
        return entry;
    }

    public static String json(String text) {
        return text.replace('\'', '"');
    }

    public byte[] bytes() {
        return har.toString().getBytes(StandardCharsets.UTF_8);
    }

    public Journey convert(String... unique) throws IOException {
        return convert(bytes(), unique);
    }

    public static Journey convert(byte[] har, String... unique) throws IOException {
        try (Recording recording = Har.read("test.har", new ByteArrayInputStream(har), Encoding.UTF_8)) {
            return Converter.convert(recording, "test", List.of(unique));
        }
    }

    /** Each step after the first, which opens the page. */
    public static List<String> steps(Journey journey) {
        return journey.items()
                .skip(1)
                .map(item -> item instanceof Journey.ScreenStep step
                        ? line(step.step())
                                + step.checks().stream()
                                        .map(HarWriter::line)
                                        .collect(Collectors.joining(
                                                "; ", step.checks().isEmpty() ? "" : " => ", ""))
                        : item.name())
                .toList();
    }

    private static String line(Step step) {
        return (step + " " + step.value()).strip();
    }
}
