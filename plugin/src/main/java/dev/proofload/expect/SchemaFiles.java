package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.networknt.schema.AbsoluteIri;
import com.networknt.schema.InputFormat;
import com.networknt.schema.dialect.DialectId;
import com.networknt.schema.resource.InputStreamSource;
import com.networknt.schema.resource.ResourceLoader;
import com.networknt.schema.serialization.NodeReader;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;

/** Reads the files of one schema, and nothing from the network. Safe for any thread. */
final class SchemaFiles implements ResourceLoader, NodeReader {
    private static final long MOST_BYTES = 64 << 20;

    /** Hundreds of steps may point into one large file. They share its tree for as long as one of them holds it. */
    private static final Cache<Source, JsonNode> TREES =
            CacheBuilder.newBuilder().weakValues().build();

    private record Source(String text, InputFormat format, String dialect) {}

    private final Set<Path> read = ConcurrentHashMap.newKeySet();
    /** That of an OpenAPI file, which also holds for the files that it refers to. */
    private volatile String dialect = "";

    static BadInputException notFetched(Object address) {
        return new BadInputException(
                "the schema refers to " + address + ", which is not fetched. Save it as a file, and name that.");
    }

    Set<Path> read() {
        return Set.copyOf(read);
    }

    @Override
    public InputStreamSource getResource(AbsoluteIri address) {
        if (!address.getScheme().equals("file")) {
            throw notFetched(address);
        }
        Path file = Path.of(URI.create(address.toString().replace(" ", "%20"))).normalize();
        if (!Files.isRegularFile(file) || file.toFile().length() > MOST_BYTES) {
            throw new BadInputException(
                    "the schema " + file + " is missing, or is larger than " + (MOST_BYTES >> 20) + " MB.");
        }
        read.add(file);
        return () -> Files.newInputStream(file);
    }

    @Override
    public JsonNode readTree(InputStream content, InputFormat format) throws IOException {
        return readTree(new String(content.readAllBytes(), StandardCharsets.UTF_8), format);
    }

    @Override
    public JsonNode readTree(String content, InputFormat format) {
        String text = StringUtils.removeStart(content, "\uFEFF");
        JsonNode tree = TREES.asMap().computeIfAbsent(new Source(text, format, dialect), SchemaFiles::parse);
        if (tree.path("openapi").isValueNode()) {
            dialect = dialectOf(tree);
        }
        return tree;
    }

    static String dialectOf(JsonNode openApi) {
        return openApi.path("openapi").asText().startsWith("3.0") ? DialectId.OPENAPI_3_0 : DialectId.OPENAPI_3_1;
    }

    private static JsonNode parse(Source source) {
        JsonNode tree = SchemaText.read(source.text(), source.format() == InputFormat.YAML);
        String dialect = tree.path("openapi").isValueNode() ? dialectOf(tree) : source.dialect();
        if (tree instanceof ObjectNode object && !object.has("$schema") && !dialect.isEmpty()) {
            object.put("$schema", dialect);
        }
        return tree;
    }
}
