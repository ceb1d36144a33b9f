package dev.proofload.stores.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.expect.JsonSelector;
import dev.proofload.settings.BadInputException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the entries in an HTTP or gRPC reply. A listing is streamed, never held whole. Immutable. */
public final class ReplyEntries {
    private static final int LARGEST_LOOK_UP_BYTES = 16 << 20;
    private static final int PEEK_BYTES = 256;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_+-]+(\\.[\\p{L}\\p{N}_+-]+)*");
    /** What {@link dev.proofload.stores.IdGenerator} makes, which may be part of a word such as load-{value}. */
    private static final Pattern GENERATED = Pattern.compile(
            "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|(?<![\\d.])(\\d\\d\\.\\d{13}|\\d{10,15})(?!\\d)");

    private static final Pattern JSON_START = Pattern.compile("\uFEFF?\\s*[\\[{]");
    private static final Pattern MORE =
            Pattern.compile("(?i)next(_?(page|cursor|link|url))?(_?token)?|has_?(more|next)|(is_?)?truncated");
    private static final Pattern TOTAL = Pattern.compile("(?i)total(_?(count|elements|items|size|results))?|count");

    private final Optional<String> entriesAt;
    private final Optional<JsonSelector> valuePath;
    private final Optional<Pattern> absentWhen;
    private final Optional<Pattern> preparedWhen;
    private final Template expect;

    public ReplyEntries(DeclaredParticipant declared, List<Query> queries) {
        entriesAt = declared.get(ParticipantFields.ENTRIES_PATH);
        valuePath = declared.get(ParticipantFields.VALUE_PATH);
        absentWhen = declared.get(ParticipantFields.ABSENT_WHEN);
        preparedWhen = declared.get(ParticipantFields.PREPARED_WHEN);
        expect = declared.get(ParticipantFields.EXPECT);
        for (Query query : queries) {
            boolean valued = !expect.text().isBlank();
            if (query.byWords()
                    && (valuePath.isPresent() || (valued && !expect.text().equals("{value}")))) {
                throw new BadInputException(
                        "to compare a value in a listing or a batch, give its keyPath and valuePath.");
            } else if (query.mode() != Query.Mode.LOOK_UP && !query.byWords() && valued && valuePath.isEmpty()) {
                throw new BadInputException("with a keyPath, give a valuePath too, or leave the expected value blank.");
            }
        }
    }

    /** Returns the URL of the next page, when the reply names one. */
    public Optional<String> read(InputStream reply, Query query, List<? extends Subject> subjects, Entries into)
            throws IOException {
        if (query.mode() == Query.Mode.LOOK_UP) {
            lookUp(new ReplySizeLimit(reply, into), expect.fillOrEmpty(subjects.get(0)), into);
            return Optional.empty();
        }
        InputStream in = new BufferedInputStream(new ReplySizeLimit(reply, into));
        in.mark(PEEK_BYTES);
        boolean json = JSON_START
                .matcher(new String(in.readNBytes(PEEK_BYTES), StandardCharsets.UTF_8))
                .lookingAt();
        in.reset();
        if (!json && query.byWords()) {
            new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8))
                    .lines()
                    .forEach(line -> listed(JsonSelector.JSON.getNodeFactory().textNode(line), 0, query, into));
            return Optional.empty();
        }
        Optional<String> next = Optional.empty();
        try (JsonParser parser = JsonSelector.JSON.createParser(in)) {
            boolean several = false;
            parser.nextToken();
            while (parser.hasCurrentToken()) {
                long before = into.size();
                JsonNode rest = stream(parser, "", (entry, list) -> listed(entry, list, query, into));
                next = paging(rest, into, into.size() > before);
                several |= parser.nextToken() != null;
                if (rest.isObject() && entriesAt.isEmpty() && into.size() == before) {
                    // One entry a line, or a map from ids to values.
                    listed(rest, 0, query, into);
                    into.countEntries(query.byWords() ? rest.size() - 1 : 0);
                } else if (rest.isObject() && entriesAt.isEmpty() && several) {
                    // The line may be an entry that has a list of its own.
                    index(rest, 0, query, into);
                }
            }
        }
        return next;
    }

    private void lookUp(InputStream reply, String expected, Entries into) throws IOException {
        byte[] bytes = reply.readNBytes(LARGEST_LOOK_UP_BYTES + 1);
        if (bytes.length > LARGEST_LOOK_UP_BYTES) {
            throw new IOException("the reply to a look-up is larger than 16 MB");
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        JsonNode root;
        try {
            root = JsonSelector.JSON
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(bytes);
        } catch (JsonProcessingException e) {
            if (entriesAt.isPresent() || valuePath.isPresent()) {
                throw new IOException("the reply is not JSON: " + StringUtils.abbreviate(text, 100), e);
            }
            root = JsonSelector.JSON.getNodeFactory().textNode(text);
        }
        JsonNode at = root.at(entriesAt.orElse(""));
        if (at.isNull() || (at.isMissingNode() && entriesAt.isPresent())) {
            return;
        }
        List<JsonNode> entries = new ArrayList<>();
        if (at.isArray()) {
            at.forEach(entries::add);
        } else {
            entries.add(at);
        }
        // With no value to look for, an empty body is how some stores say yes.
        entries.removeIf(entry -> matches(absentWhen, entry)
                || (entry.isMissingNode()
                        ? !expected.isEmpty()
                        : hasNoValues(entry) && (expected.isEmpty() || !contains(entry, expected))));
        if (entriesAt.isEmpty() && valuePath.isEmpty() && !entries.isEmpty()) {
            // Nothing says that the list's other items are copies; they may be the lines of one order.
            List<JsonNode> containing = entries.stream()
                    .filter(entry -> !expected.isEmpty() && contains(entry, expected))
                    .toList();
            entries = containing.isEmpty() ? entries.subList(0, 1) : containing;
        }
        for (JsonNode entry : entries) {
            String value = valuePath
                    .map(path -> path.in(entry))
                    .orElseGet(() -> contains(entry, expected) ? expected : JsonSelector.text(entry));
            into.add("", value, matches(preparedWhen, entry));
        }
    }

    /** An envelope around nothing, such as <code>{"items": [], "total": 0}</code>. */
    private static boolean hasNoValues(JsonNode node) {
        return node.isObject()
                && node.properties().stream().allMatch(member -> {
                    JsonNode value = member.getValue();
                    return value.isNull()
                            || (value.isArray() && value.isEmpty())
                            || hasNoValues(value)
                            || (TOTAL.matcher(member.getKey()).matches()
                                    && value.asText().equals("0"))
                            || MORE.matcher(member.getKey()).matches();
                });
    }

    /** Hands on the entries of the lists, each with a number for its list, and returns the rest of the document. */
    private JsonNode stream(JsonParser parser, String pointer, BiConsumer<JsonNode, Integer> entries)
            throws IOException {
        JsonToken token = parser.currentToken();
        boolean named = entriesAt.filter(pointer::equals).isPresent();
        if ((token == JsonToken.START_ARRAY && entriesAt.isEmpty()) || (named && token.isStructStart())) {
            int list = pointer.hashCode() & 0x7fff_ffff;
            while (!parser.nextToken().isStructEnd()) {
                if (parser.currentToken() != JsonToken.FIELD_NAME) {
                    entries.accept(tree(parser), list);
                }
            }
            return JsonSelector.JSON.createArrayNode();
        } else if (token != JsonToken.START_OBJECT) {
            return tree(parser);
        }
        ObjectNode rest = JsonSelector.JSON.createObjectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            rest.set(name, stream(parser, pointer + "/" + name, entries));
        }
        return rest;
    }

    private static JsonNode tree(JsonParser parser) throws IOException {
        return JsonSelector.JSON.readValue(parser, JsonNode.class);
    }

    private void listed(JsonNode entry, int list, Query query, Entries into) {
        into.countEntries(1);
        index(entry, list, query, into);
    }

    private void index(JsonNode entry, int list, Query query, Entries into) {
        if (matches(absentWhen, entry)) {
            return;
        }
        if (query.byWords()) {
            into.addWords(words(entry, new HashSet<>()), list, matches(preparedWhen, entry));
        } else {
            String value = valuePath.isPresent() ? valuePath.get().in(entry) : "";
            into.add(query.keyPath().orElseThrow().in(entry), value, matches(preparedWhen, entry));
        }
    }

    private static Optional<String> paging(JsonNode rest, Entries into, boolean hadEntries) {
        List<String> next = new ArrayList<>();
        if (hadEntries) {
            findPaging(rest, into, next);
        }
        into.announceMore(!next.isEmpty());
        return next.stream().filter(text -> text.matches("(https?://|/|\\?).*")).findFirst();
    }

    private static void findPaging(JsonNode node, Entries into, List<String> next) {
        node.fields().forEachRemaining(field -> {
            JsonNode value = field.getValue();
            String text = JsonSelector.text(value.has("href") ? value.path("href") : value);
            if (MORE.matcher(field.getKey()).matches()
                    && !Set.of("", "false", "0").contains(text)) {
                next.add(text);
            } else if (TOTAL.matcher(field.getKey()).matches() && value.isValueNode()) {
                into.announceSize(value.asLong());
            } else {
                findPaging(value, into, next);
            }
        });
    }

    private static Set<String> words(JsonNode node, Set<String> words) {
        node.fields().forEachRemaining(member -> {
            if (!member.getValue().isNull()) {
                words.add(Entries.canonical(member.getKey()));
            }
        });
        node.forEach(child -> words(child, words));
        if (node.isValueNode()) {
            words.add(Entries.canonical(node.asText()));
            if (node.isTextual() && !StringUtils.isAlphanumeric(node.asText())) {
                Stream.of(WORD, GENERATED)
                        .flatMap(kind -> kind.matcher(node.asText()).results())
                        .forEach(word -> words.add(Entries.canonical(word.group())));
            }
        }
        return words;
    }

    private static boolean contains(JsonNode entry, String expected) {
        return Entries.names(JsonSelector.text(entry), expected)
                || words(entry, new HashSet<>()).contains(Entries.canonical(expected));
    }

    private static boolean matches(Optional<Pattern> pattern, JsonNode entry) {
        return pattern.isPresent()
                && pattern.get().matcher(JsonSelector.text(entry)).find();
    }
}
