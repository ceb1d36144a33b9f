package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.Expressions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Texts and numbers that may fit a schema, the most natural first. */
final class ScalarSamples {
    private static final int LONGEST = 10_000;
    static final JsonNode EMAIL = new TextNode("user100000000@example.com");
    private static final JsonNode UNIQUE_ID = new TextNode("123e4567-e89b-42d3-a456-426614174000");
    private static final Map<String, String> FORMATS = Map.ofEntries(
            Map.entry("date", "2024-01-15"),
            Map.entry("date-time", "2024-01-15T10:30:00Z"),
            Map.entry("time", "10:30:00Z"),
            Map.entry("duration", "PT1H"),
            Map.entry("uri", "https://example.com/"),
            Map.entry("url", "https://example.com/"),
            Map.entry("iri", "https://example.com/"),
            Map.entry("hostname", "example.com"),
            Map.entry("ipv4", "192.0.2.1"),
            Map.entry("ipv6", "2001:db8::1"),
            Map.entry("byte", "dGV4dA=="),
            Map.entry("json-pointer", "/a"),
            Map.entry("decimal", "1"),
            Map.entry("int64", "1"));

    private ScalarSamples() {}

    /** What the plan sends for a made-up value that servers want to differ each time. One from the file stays as it is. */
    @SuppressWarnings("ReferenceEquality") // An equal text from the file is no made-up one.
    static Optional<String> varying(JsonNode value) {
        return value == EMAIL
                ? Optional.of("user" + Expressions.variable("__Random(100000000,999999999)") + "@example.com")
                : value == UNIQUE_ID ? Optional.of(Expressions.variable("__UUID()")) : Optional.empty();
    }

    /** @param variant tells apart the items of an array that must differ */
    static List<JsonNode> texts(SchemaShape shape, int variant) {
        String format = shape.text("format");
        int least = shape.least("minLength", LONGEST);
        List<JsonNode> texts = new ArrayList<>();
        if (format.endsWith("email")) {
            texts.add(
                    variant == 0 && shape.all("pattern").isEmpty()
                            ? EMAIL
                            : TextNode.valueOf("user" + variant + "@example.com"));
            texts.add(TextNode.valueOf("a@b.test"));
        } else if (format.startsWith("uuid")) {
            texts.add(
                    variant == 0 && shape.all("pattern").isEmpty()
                            ? UNIQUE_ID
                            : TextNode.valueOf(new UUID(0x4000, Long.MIN_VALUE + variant).toString()));
        } else if (FORMATS.containsKey(format)) {
            texts.add(TextNode.valueOf(FORMATS.get(format)));
        }
        String plain = StringUtils.rightPad("text" + (variant == 0 ? "" : variant), least, 'x');
        texts.add(TextNode.valueOf(StringUtils.right(plain, shape.most("maxLength"))));
        for (ApiNode pattern : shape.all("pattern")) {
            IntStream.of(1 + variant, least, least / 2 + 1, least - 1, 8, 0)
                    .forEach(repeats -> texts.add(
                            TextNode.valueOf(PatternSample.of(pattern.json().asText(), repeats))));
        }
        return texts;
    }

    static List<JsonNode> numbers(SchemaShape shape, int variant) {
        boolean whole = shape.type().equals("integer");
        BigDecimal step = shape.numbers("multipleOf")
                .filter(unit -> unit.signum() > 0)
                .findFirst()
                .orElse(BigDecimal.ONE);
        Optional<BigDecimal> low = Stream.concat(shape.numbers("minimum"), shape.numbers("exclusiveMinimum"))
                .max(Comparator.naturalOrder());
        Optional<BigDecimal> high = Stream.concat(shape.numbers("maximum"), shape.numbers("exclusiveMaximum"))
                .min(Comparator.naturalOrder());
        BigDecimal near = low.map(BigDecimal.ONE::max).orElse(BigDecimal.ONE);
        BigDecimal start = high.map(near::min)
                .orElse(near)
                .divide(step, 0, RoundingMode.CEILING)
                .multiply(step);
        Stream<BigDecimal> between = low.stream()
                .flatMap(from -> high.stream().map(to -> from.add(to).multiply(new BigDecimal("0.5"))));
        return Stream.concat(
                        IntStream.of(variant, variant + 1, -variant - 1, -variant - 2)
                                .mapToObj(steps -> start.add(step.multiply(BigDecimal.valueOf(steps)))),
                        between)
                .<JsonNode>map(
                        number -> whole ? BigIntegerNode.valueOf(number.toBigInteger()) : DecimalNode.valueOf(number))
                .toList();
    }
}
