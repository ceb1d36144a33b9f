package dev.proofload.services.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.Map;

/** One HTTP reply. Immutable. */
public record Reply(int status, Map<String, String> headers, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static Reply text(int status, String body) {
        return new Reply(status, Map.of("Content-Type", "text/plain; charset=utf-8"), body);
    }

    public static Reply json(int status, Object value) {
        JsonNode tree = JSON.valueToTree(value);
        return new Reply(status, Map.of("Content-Type", "application/json; charset=utf-8"), tree.toString());
    }

    public static Reply redirect(String location) {
        return new Reply(302, Map.of("Location", location), "");
    }

    public Reply with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Reply(status, more, body);
    }
}
