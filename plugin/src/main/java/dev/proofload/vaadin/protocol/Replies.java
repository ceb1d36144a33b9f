package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Decodes server messages. Those of Vaadin 24 are rewritten in the encoding of 25. */
public final class Replies {
    public static final int MAX_BYTES = 32 << 20;
    public static final int MAX_DEPTH = 200;

    /** Marks a decoded message that came in the encoding of Vaadin 24. */
    static final String OF_24 = "@v-24";

    static final String NODE = "@v-node";
    static final String CHANNEL = "@v-return";

    private static final byte[] PREFIX_OF_24 = "for(;;);".getBytes(StandardCharsets.UTF_8);
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            // By default each user's thread would keep 30 KB of buffers.
            .recyclerPool(JsonRecyclerPools.newBoundedPool(64))
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_BYTES)
                    .build())
            .build());

    private Replies() {}

    public static ObjectNode object() {
        return JSON.createObjectNode();
    }

    public static ArrayNode array() {
        return JSON.createArrayNode();
    }

    private static boolean isOf24(byte[] body) {
        return body.length >= PREFIX_OF_24.length
                && Arrays.equals(body, 0, PREFIX_OF_24.length, PREFIX_OF_24, 0, PREFIX_OF_24.length);
    }

    /** The message in the reply to a UIDL request. The objects within it cannot be changed. */
    public static JsonNode message(byte[] body) {
        boolean is24 = isOf24(body);
        JsonNode message = is24 ? parse(body, PREFIX_OF_24.length).path(0) : parse(body, 0);
        if (!message.has("syncId") && !message.has("meta")) {
            throw notVaadin(body);
        }
        ObjectNode own = object().setAll((ObjectNode) message);
        return is24 ? untagArguments(own.put(OF_24, true)) : own;
    }

    /** The {@code appConfig} in the reply to an init request; its {@code uidl} is the first message. */
    public static JsonNode appConfig(byte[] body) {
        JsonNode config = parse(body, 0).path("appConfig");
        if (!config.has("v-uiId") || !config.path("uidl").isObject()) {
            throw notVaadin(body);
        }
        // This reply has no prefix in either version; arguments of 25 are left alone unless they look tagged.
        untagArguments(config.path("uidl"));
        return config;
    }

    /** A message that a browser sent. */
    public static JsonNode request(String body) {
        return parse(body.getBytes(StandardCharsets.UTF_8), 0).deepCopy();
    }

    /** As {@link JsonNode#toString}, which is slower and keeps buffers for each thread. */
    static String write(JsonNode message) {
        try {
            return JSON.writeValueAsString(message);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A few words on a body that is not what was asked for. */
    public static String describe(byte[] body) {
        String start = new String(body, 0, Math.min(body.length, 8192), StandardCharsets.UTF_8).strip();
        if (start.isEmpty()) {
            return "an empty body";
        }
        if (start.startsWith("<")) {
            Document page = Jsoup.parse(start);
            return "an HTML page: " + excerpt(page.title().isEmpty() ? page.text() : page.title());
        }
        return excerpt(start);
    }

    static void requireWithinLimit(int length) {
        if (length > MAX_BYTES) {
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY, "the reply is past the limit of " + (MAX_BYTES >> 20) + " MiB");
        }
    }

    private static String excerpt(String text) {
        return '"' + StringUtils.abbreviate(StringUtils.normalizeSpace(text), 120) + '"';
    }

    private static JsonNode parse(byte[] body, int from) {
        requireWithinLimit(body.length);
        try (var parser = JSON.createParser(body, from, body.length - from)) {
            return PackingReader.read(parser);
        } catch (StreamConstraintsException e) {
            throw new VaadinFailure(FailureKind.BAD_REPLY, "the reply is past a limit: " + e.getOriginalMessage());
        } catch (JsonProcessingException | CharConversionException e) {
            throw notVaadin(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static VaadinFailure notVaadin(byte[] body) {
        return new VaadinFailure(
                FailureKind.BAD_REPLY, "expected a complete Vaadin message, but the server sent " + describe(body));
    }

    private static JsonNode untagArguments(JsonNode message) {
        for (JsonNode entry : message.path("execute")) {
            if (entry instanceof ArrayNode arguments) {
                for (int i = 0; i < arguments.size(); i++) {
                    arguments.set(i, untag(arguments.get(i)));
                }
            }
        }
        return message;
    }

    private static JsonNode untag(JsonNode argument) {
        if (!argument.isArray() || !argument.path(0).isNumber()) {
            return argument;
        }
        int tag = argument.path(0).asInt();
        if (tag == 0 && argument.size() == 2) {
            return new ObjectNode(JSON.getNodeFactory(), Map.of(NODE, argument.get(1)));
        }
        if (tag == 1 && argument.path(1).isArray()) {
            return argument.get(1);
        }
        if (tag == 2 && argument.size() == 3) {
            return object().set(CHANNEL, array().add(argument.get(1)).add(argument.get(2)));
        }
        return argument;
    }
}
