package dev.proofload.atomicity.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.proofload.expect.JsonSelector;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Field;
import dev.proofload.settings.NearMiss;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.ParticipantFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;

/** A JSON file that declares participants, with the keys of the Participant element. */
public final class ParticipantsFile {
    private static final int FORMAT = 1;
    private static final int LARGEST_BYTES = 1 << 20;
    private static final String NAME = "name";
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final List<String> KEYS = Stream.concat(
                    Stream.of(NAME), ParticipantFields.FORM.fields().stream().map(Field::key))
            .toList();

    private ParticipantsFile() {}

    /**
     * Throws {@link BadInputException} with the file and the cause.
     *
     * @param shared settings for every participant that does not give its own
     * @param parameters what {@code ${name}} in a value stands for
     */
    public static List<DeclaredParticipant> read(
            Path file, Map<String, String> shared, Function<String, Optional<String>> parameters) {
        JsonNode root = parse(file, new Encoding(shared.getOrDefault(CommonParameters.ENCODING.key(), "")));
        try {
            if (root.path("format").asInt(FORMAT) > FORMAT) {
                throw new BadInputException(
                        "it has format " + root.path("format") + ", which needs a newer Proofload.");
            }
            JsonNode list = entries(root);
            if (!list.isArray() || list.isEmpty()) {
                throw new BadInputException("found no participants, expected {\"participants\": [{\"name\": ...}]}.");
            }
            StringSubstitutor values = new StringSubstitutor(name -> parameters
                            .apply(name)
                            .filter(value -> !value.isEmpty())
                            .orElse(null))
                    .setDisableSubstitutionInValues(true)
                    .setEnableUndefinedVariableException(true);
            List<DeclaredParticipant> declared = new ArrayList<>();
            for (JsonNode entry : list) {
                Map<String, String> texts = new HashMap<>(shared);
                entry.fields().forEachRemaining(field -> texts.put(key(field.getKey()), text(field, values)));
                declared.add(new DeclaredParticipant(
                        texts.getOrDefault(NAME, "participant " + (declared.size() + 1)),
                        texts,
                        file.toAbsolutePath().resolveSibling("")));
            }
            return declared;
        } catch (BadInputException e) {
            throw e.at(file.toString());
        }
    }

    /** The paths in it, as written; none when it cannot be read, which {@link #read} will explain. */
    public static List<String> filesNamedIn(Path file, Encoding encoding) {
        List<String> fileKeys = ParticipantFields.FORM.fields().stream()
                .filter(field -> field.editor() == Field.Editor.FILE)
                .map(Field::key)
                .toList();
        List<String> names = new ArrayList<>();
        try {
            for (JsonNode entry : entries(parse(file, encoding))) {
                entry.fields().forEachRemaining(field -> {
                    if (fileKeys.contains(key(field.getKey()))) {
                        names.add(field.getValue().asText());
                    }
                });
            }
            return names;
        } catch (BadInputException e) {
            return List.of();
        }
    }

    private static JsonNode entries(JsonNode root) {
        return root.isArray() ? root : root.path("participants");
    }

    private static JsonNode parse(Path file, Encoding encoding) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_BYTES) {
                throw new BadInputException(file + ": expected a file of at most 1 MB there.");
            }
            return JSON.readTree(encoding.read(file));
        } catch (JsonProcessingException e) {
            // The parser's own message may quote a password.
            throw new BadInputException(file + ": it is not valid JSON, or repeats a key"
                    + (e.getLocation() == null
                            ? "."
                            : ", on line " + e.getLocation().getLineNr() + "."));
        } catch (IOException e) {
            throw new BadInputException(file + ": it cannot be read: " + e, e);
        }
    }

    private static String key(String written) {
        return KEYS.stream()
                .filter(written::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new BadInputException("a participant has no setting \"" + written + "\"."
                        + NearMiss.suggestion(written, KEYS) + " The settings are " + String.join(", ", KEYS) + "."));
    }

    private static String text(Map.Entry<String, JsonNode> field, StringSubstitutor values) {
        JsonNode value = field.getValue();
        StringJoiner lines = new StringJoiner("\n");
        if (value.isObject() && field.getKey().equalsIgnoreCase(ParticipantFields.HEADERS.key())) {
            value.fields()
                    .forEachRemaining(header ->
                            lines.add(header.getKey() + ": " + header.getValue().asText()));
        } else if (value.isArray()) {
            value.forEach(line -> lines.add(line.asText()));
        } else {
            lines.add(JsonSelector.text(value));
        }
        try {
            boolean script = field.getKey().equalsIgnoreCase(ParticipantFields.SCRIPT.key());
            return script ? lines.toString() : values.replace(lines.toString());
        } catch (IllegalArgumentException e) {
            throw new BadInputException("the setting \"" + field.getKey() + "\" names the parameter "
                    + StringUtils.substringBetween(e.getMessage(), "'") + ", which was not given.");
        }
    }
}
