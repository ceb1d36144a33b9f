package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.har.RecordedRequest;
import dev.proofload.vaadin.calls.CallReader;
import dev.proofload.vaadin.calls.ServerCall;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.recording.steps.PlanText;
import dev.proofload.vaadin.recording.steps.RecordedEvent;
import dev.proofload.vaadin.recording.steps.Wording;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The calls that the browser made, with a wildcard for whatever another user or day would have otherwise. */
final class RecordedCalls {
    private final Wording wording;

    private RecordedCalls(Wording wording) {
        this.wording = wording;
    }

    /** The wording must have been through the whole recording, so that it knows the account and every secret. */
    static List<ServerCall> of(List<RecordedEvent> events, Wording wording) {
        CallReader reader = new CallReader();
        List<ServerCall> calls = new ArrayList<>();
        RecordedRequest page = null;
        for (RecordedEvent event : events) {
            if (event.type() == RecordedEvent.Type.LOAD) {
                page = event.exchange();
                reader.load(page.receivedText().getBytes(StandardCharsets.UTF_8));
            } else if (page != null && page.equals(event.page()) && event.type() == RecordedEvent.Type.SENT) {
                calls.addAll(reader.read(event.text(), event.place()));
            } else if (page != null && page.equals(event.page())) {
                reader.receive(event.text().getBytes(StandardCharsets.UTF_8));
            }
        }
        RecordedCalls recorded = new RecordedCalls(wording);
        return calls.stream().map(recorded::forAnyone).toList();
    }

    private ServerCall forAnyone(ServerCall call) {
        ObjectNode content = call.content().deepCopy();
        for (String field : List.of(ServerCall.NAME, ServerCall.ROW, ServerCall.DATA)) {
            if (content.has(field)) {
                content.set(field, forAnyone(field, content.path(field)));
            }
        }
        return call.with(content);
    }

    private JsonNode forAnyone(String field, JsonNode value) {
        if (value.isObject()) {
            ObjectNode fields = Replies.object();
            value.properties().forEach(each -> fields.set(each.getKey(), forAnyone(each.getKey(), each.getValue())));
            return fields;
        }
        if (value.isArray()) {
            ArrayNode items = Replies.array();
            for (JsonNode item : value) {
                if (!field.equals(ServerCall.ROW)) {
                    items.add(forAnyone("", item));
                } else if (items.isEmpty() && isSteady(item.asText())) {
                    items.add(shown(item.asText()));
                }
            }
            return items;
        }
        String text = value.asText();
        return !value.isTextual()
                ? value
                : TextNode.valueOf(
                        switch (field) {
                            case ServerCall.NAME, ServerCall.OPTION -> shown(text);
                            case "route" -> route(text);
                            default -> PlanText.replaceExpressions(wording.typed(text), ServerCall.ANY);
                        });
    }

    private boolean isSteady(String text) {
        return wording.stable().is(text) || wording.stable().isNumberedName(text);
    }

    private String shown(String text) {
        return text.isEmpty() || isSteady(text)
                ? PlanText.replaceExpressions(wording.shown(text), ServerCall.ANY)
                : ServerCall.ANY;
    }

    /** Segments and parameters may name a record. */
    private String route(String route) {
        String query = StringUtils.substringAfter(route, "?");
        return Stream.of(StringUtils.substringBefore(route, "?").split("/", -1))
                        .map(this::shown)
                        .collect(Collectors.joining("/"))
                + (query.isEmpty() ? "" : "?" + query.replaceAll("=[^&]*", "=" + ServerCall.ANY));
    }
}
