package dev.proofload.settings.template;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.Placeholder.Use;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * JSON with placeholders. One inside a string is escaped. One that stands for a whole value, without quotes or as
 * <code>"${json:name}"</code> or <code>"${number:name}"</code>, must hold exactly one such value. Immutable.
 */
public final class JsonTemplate {
    /** Reads one whole document, and loses no digit of a number. */
    public static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private static final Pattern STRING_OR_MARK = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|" + TextTemplate.MARKED);
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

    private final TextTemplate compact;
    /** For each placeholder, whether it stands for a whole value. */
    private final List<Boolean> whole = new ArrayList<>();

    private JsonTemplate(TextTemplate quoted) {
        StringWriter text = new StringWriter();
        try (JsonParser in = JSON.createParser(quoted.marked());
                JsonGenerator out = JSON.createGenerator(text)) {
            JSON.readTree(quoted.marked());
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                TextTemplate piece = quoted.part(in.getText());
                boolean isWhole = token == JsonToken.VALUE_STRING
                        && piece.alone().filter(one -> one.use() != Use.TEXT).isPresent();
                piece.placeholders().forEach(each -> whole.add(isWhole));
                if (isWhole || token.isNumeric()) {
                    out.writeRawValue(in.getText());
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        } catch (IOException e) {
            throw new BadInputException("this is not JSON. " + reason(e), e);
        }
        compact = quoted.part(text.toString());
    }

    public static JsonTemplate of(String written) {
        return new JsonTemplate(withQuotes(TextTemplate.of(written)));
    }

    /** A document with no placeholders. Throws {@link BadInputException}. */
    public static JsonNode read(String json) {
        try {
            return JSON.readValue(json, JsonNode.class);
        } catch (JsonProcessingException e) {
            throw new BadInputException("this is not JSON. " + reason(e), e);
        }
    }

    /** Why a text is no JSON, and where. */
    public static String reason(IOException failure) {
        if (failure instanceof JsonProcessingException json && json.getLocation() != null) {
            return "Line " + json.getLocation().getLineNr() + ", column "
                    + json.getLocation().getColumnNr() + ": "
                    + json.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at .*", "");
        }
        return String.valueOf(failure.getMessage());
    }

    public boolean isConstant() {
        return compact.isConstant();
    }

    /** Compact, with numbers as they were typed. */
    public String fill(Variables variables) {
        if (compact.isConstant()) {
            return compact.marked();
        }
        StringBuilder json = new StringBuilder(compact.marked().length() + 64);
        for (int index = 0; index < whole.size(); index++) {
            json.append(compact.literals().get(index));
            Placeholder placeholder = compact.placeholders().get(index);
            String value = variables.valueOf(placeholder);
            if (whole.get(index)) {
                json.append(wholeValue(placeholder, value.strip()));
            } else {
                JsonStringEncoder.getInstance().quoteAsString(value, json);
            }
        }
        return json.append(compact.literals().get(whole.size())).toString();
    }

    @Override
    public String toString() {
        return compact.toString();
    }

    /** The same template as valid JSON: a placeholder without quotes gets them, and says that it is a whole value. */
    static TextTemplate withQuotes(TextTemplate text) {
        StringBuilder written = new StringBuilder();
        int from = 0;
        for (Matcher found = STRING_OR_MARK.matcher(text.marked()); found.find(); ) {
            if (found.group(1) != null) {
                Placeholder bare = text.part(found.group()).placeholders().get(0);
                Use use = bare.use() == Use.TEXT ? Use.JSON : bare.use();
                written.append(text.part(text.marked().substring(from, found.start())))
                        .append('"')
                        .append(new Placeholder(bare.expression(), use, 0))
                        .append('"');
                from = found.end();
            }
        }
        return TextTemplate.of(
                written.append(text.part(text.marked().substring(from))).toString());
    }

    private static String wholeValue(Placeholder placeholder, String value) {
        if (NUMBER.matcher(value).matches()) {
            return value;
        }
        try {
            if (placeholder.use() == Use.NUMBER) {
                return new BigDecimal(value).toString();
            }
            JSON.readValue(value, JsonNode.class);
            return value;
        } catch (NumberFormatException | JsonProcessingException e) {
            throw Parsers.unexpected(value, placeholder.use() == Use.NUMBER ? "a number" : "one JSON value")
                    .at(placeholder.toString());
        }
    }
}
