package dev.proofload.services.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Objects;

/** One HTTP request, read in full. Whatever it lacks reads as empty text. */
public record Request(URI uri, Headers headers, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A body that is not JSON has no fields. */
    public JsonNode json() {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    public String lastSegment() {
        return uri.getPath().substring(uri.getPath().lastIndexOf('/') + 1);
    }

    public String query(String name) {
        return URLDecoder.decode(find(name, Objects.toString(uri.getRawQuery(), ""), "&"), UTF_8);
    }

    /** A field of a URL-encoded form. */
    public String field(String name) {
        return URLDecoder.decode(find(name, body, "&"), UTF_8);
    }

    public String cookie(String name) {
        return find(name, String.join(";", headers.getOrDefault("Cookie", List.of())), ";");
    }

    private static String find(String name, String pairs, String separator) {
        for (String pair : pairs.split(separator, -1)) {
            if (pair.strip().startsWith(name + "=")) {
                return pair.strip().substring(name.length() + 1);
            }
        }
        return "";
    }
}
