package dev.proofload.vaadin.calls;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One call to the server, without what belongs to its session.
 *
 * @param place the recording's entry, or the replay's step
 * @param message the number of the message that carried it
 * @param typedInto the id of the field whose text it sets; 0 for any other call
 * @param content what is compared
 * @param text the same in words, with no secret in it
 */
public record ServerCall(String place, int message, int typedInto, JsonNode content, String text) {
    /** In a recorded call, stands for text that differs between users, days or records. */
    public static final String ANY = "\uFDD2";

    /** The field that holds a row's cells, in place of its key. */
    public static final String ROW = "row";

    /** The field that holds an option's label, in place of its key. */
    public static final String OPTION = "option";

    public static final String NAME = "name";
    public static final String DATA = "data";

    static ServerCall of(String place, int message, int typedInto, JsonNode content) {
        String name = content.path(NAME).asText();
        String text = content.path("call").asText()
                + (content.has(DATA) ? " " + content.path(DATA) : "")
                + " on " + content.path("tag").asText()
                + (name.isEmpty() ? "" : " \"" + name + "\"")
                + (content.has(ROW) ? " in row " + content.path(ROW) : "");
        return new ServerCall(place, message, typedInto, content, text.replace(ANY, "*"));
    }

    public ServerCall with(JsonNode other) {
        return of(place, message, typedInto, other);
    }

    /** Whether a replayed call is the same as this recorded one. */
    boolean accepts(ServerCall replayed) {
        return accepts(content, replayed.content);
    }

    boolean loadsPage() {
        return content.path("call").asText().equals(CallReader.LOAD);
    }

    private static boolean accepts(JsonNode recorded, JsonNode replayed) {
        if (recorded.isObject()) {
            return recorded.size() == replayed.size()
                    && recorded.properties().stream()
                            .allMatch(field -> field.getKey().equals(ROW)
                                    ? hasCells(field.getValue(), replayed.path(ROW))
                                    : accepts(field.getValue(), replayed.path(field.getKey())));
        }
        if (recorded.isArray()) {
            return replayed.isArray()
                    && recorded.size() == replayed.size()
                    && IntStream.range(0, recorded.size()).allMatch(i -> accepts(recorded.path(i), replayed.path(i)));
        }
        if (recorded.isNumber() && replayed.isNumber()) {
            return recorded.asDouble() == replayed.asDouble();
        }
        String pattern = Stream.of(recorded.asText("").split(ANY, -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*", "(?s)", ""));
        return replayed.isValueNode() && replayed.asText("").matches(pattern);
    }

    /** A recorded row keeps only the cells that name it. */
    private static boolean hasCells(JsonNode recorded, JsonNode replayed) {
        return !recorded.isArray()
                ? accepts(recorded, replayed)
                : replayed.isArray()
                        && IntStream.range(0, recorded.size())
                                .allMatch(i -> IntStream.range(0, replayed.size())
                                        .anyMatch(j -> accepts(recorded.path(i), replayed.path(j))));
    }
}
