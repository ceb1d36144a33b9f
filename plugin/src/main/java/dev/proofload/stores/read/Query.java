package dev.proofload.stores.read;

import dev.proofload.expect.JsonSelector;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/** One way to ask a participant about its subjects. Immutable. */
public record Query(
        Mode mode, Template url, Template body, Template key, Optional<JsonSelector> keyPath, boolean byWords) {
    private static final int BATCH_SIZE = 100;
    private static final Pattern OTHER_THAN_ID = Pattern.compile("\\b(reference|value|variables)\\b");

    public enum Mode {
        LOOK_UP,
        BATCH,
        LISTING
    }

    /** The query by id, then the one by the client's reference if there is one. */
    public static List<Query> of(DeclaredParticipant declared) {
        ParticipantFields.Type type = declared.get(ParticipantFields.TYPE);
        boolean http = type == ParticipantFields.Type.HTTP;
        String url = http ? declared.get(ParticipantFields.URL).strip() : "";
        String body = declared.get(ParticipantFields.QUERY).strip();
        if (type == ParticipantFields.Type.GROOVY
                && !OTHER_THAN_ID
                        .matcher(declared.get(ParticipantFields.SCRIPT))
                        .find()) {
            // So that it is not asked about a write whose reply gave no id.
            body = "{id}";
        }
        Query byId = of(type, url, body, declared.get(ParticipantFields.KEY), declared.get(ParticipantFields.KEY_PATH));
        String other = declared.get(ParticipantFields.REFERENCE_QUERY).strip();
        Optional<JsonSelector> referencePath = declared.get(ParticipantFields.REFERENCE_PATH);
        if (other.isEmpty() && referencePath.isEmpty()) {
            return List.of(byId);
        }
        boolean isUrl = http && StringUtils.startsWithIgnoreCase(other, "http");
        return List.of(
                byId,
                of(
                        type,
                        isUrl ? other : url,
                        isUrl || other.isEmpty() ? body : other,
                        Template.of("{reference}"),
                        referencePath));
    }

    /**
     * The query for the values of keys. Without {key} it lists them all, unless there is only one and nothing to tell it by.
     *
     * @param placeholder what stands for the key
     */
    static Query ofKeys(DeclaredParticipant declared, String placeholder, int keys) {
        ParticipantFields.Type type = declared.get(ParticipantFields.TYPE);
        Template url = Template.of(
                type == ParticipantFields.Type.HTTP
                        ? declared.get(ParticipantFields.URL).strip()
                        : "");
        Template body = Template.of(declared.get(ParticipantFields.QUERY).strip());
        List<String> names =
                Stream.concat(url.names().stream(), body.names().stream()).toList();
        names.stream().filter(name -> !name.equals(placeholder)).findFirst().ifPresent(name -> {
            throw new BadInputException("found the placeholder {" + name + "}, expected {" + placeholder + "}.");
        });
        Optional<JsonSelector> keyPath = declared.get(ParticipantFields.KEY_PATH);
        boolean looksUp = !names.isEmpty() || type == ParticipantFields.Type.GROOVY || (keys == 1 && keyPath.isEmpty());
        if (!looksUp && keyPath.isEmpty() && type != ParticipantFields.Type.JDBC) {
            throw new BadInputException("it cannot tell the keys apart. Put {" + placeholder
                    + "} in its url or query, or give the keyPath of a reply that lists them all.");
        }
        return new Query(
                looksUp ? Mode.LOOK_UP : Mode.LISTING, url, body, Template.of("{" + placeholder + "}"), keyPath, false);
    }

    private static Query of(
            ParticipantFields.Type type,
            String urlText,
            String bodyText,
            Template key,
            Optional<JsonSelector> keyPath) {
        Template url = Template.of(urlText);
        Template body = Template.of(bodyText);
        List<String> names =
                Stream.concat(url.names().stream(), body.names().stream()).toList();
        Mode mode = names.contains(Template.BATCH)
                ? Mode.BATCH
                : names.isEmpty() && type != ParticipantFields.Type.GROOVY ? Mode.LISTING : Mode.LOOK_UP;
        if (mode == Mode.BATCH && !names.stream().allMatch(Template.BATCH::equals)) {
            throw new BadInputException(
                    "a query with {ids} is about many writes, so it can have no other placeholder.");
        }
        if (mode != Mode.LOOK_UP && key.names().isEmpty()) {
            throw Parsers.unexpected(key.text(), "a key with a placeholder, such as {id}");
        }
        boolean byWords = mode != Mode.LOOK_UP && keyPath.isEmpty() && type != ParticipantFields.Type.JDBC;
        return new Query(mode, url, body, key, keyPath, byWords);
    }

    public int writesPerRead() {
        return mode == Mode.LOOK_UP ? 1 : mode == Mode.BATCH ? BATCH_SIZE : Integer.MAX_VALUE;
    }

    public boolean canTrace(Subject subject) {
        if (mode == Mode.LOOK_UP) {
            return url.canFill(subject)
                    && body.canFill(subject)
                    && !(subject.named("id") + subject.named("reference")).isEmpty();
        }
        return key.canFill(subject)
                || (byWords && mode == Mode.LISTING && !subject.named("value").isEmpty());
    }

    List<String> keys(List<? extends Subject> subjects) {
        return subjects.stream().map(key::fillOrEmpty).distinct().toList();
    }

    public String filledUrl(List<? extends Subject> subjects) {
        return fill(
                url,
                subjects,
                text -> URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20"),
                "");
    }

    /** A batch's keys come quoted, to stand inside a JSON list. */
    public String filledJson(List<? extends Subject> subjects) {
        return fill(body, subjects, StringEscapeUtils::escapeJson, "\"");
    }

    private String fill(
            Template template, List<? extends Subject> subjects, UnaryOperator<String> escape, String quote) {
        return template.fill(name -> name.equals(Template.BATCH)
                ? keys(subjects).stream()
                        .map(one -> quote + escape.apply(one) + quote)
                        .collect(Collectors.joining(","))
                : escape.apply(subjects.get(0).named(name)));
    }
}
