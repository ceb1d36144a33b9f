package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.net.Urls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A value of an {@link ApiDescription}, with its place as the fragment of an address. It may be missing. */
record ApiNode(JsonNode json, String fragment) {
    ApiNode get(String name) {
        String escaped = Urls.encode(name.replace("~", "~0").replace("/", "~1")).replace("%7E", "~");
        return new ApiNode(json.path(name), fragment + "/" + escaped);
    }

    boolean exists() {
        return !json.isMissingNode();
    }

    /** Empty text when there is none. */
    String text(String name) {
        return json.path(name).asText("");
    }

    boolean flag(String name) {
        return json.path(name).asBoolean();
    }

    Map<String, ApiNode> entries() {
        Map<String, ApiNode> entries = new LinkedHashMap<>();
        json.fieldNames().forEachRemaining(name -> entries.put(name, get(name)));
        return entries;
    }

    List<ApiNode> items() {
        return IntStream.range(0, json.isArray() ? json.size() : 0)
                .mapToObj(index -> new ApiNode(json.get(index), fragment + "/" + index))
                .toList();
    }
}
