package dev.proofload.expect;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Variables;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** One reply while it is checked. Its body is decoded and parsed at most once, however many checks read it. */
public final class ParsedReply {
    private static final int SHOWN = 200;

    private final ReplyContent content;
    private final List<JsonSelector> paths;
    private final Variables variables;
    private @Nullable String text;
    private @Nullable Document html;
    private JsonNode @Nullable [] selected;
    private @Nullable IOException malformed;

    /** @param paths all that will be asked for */
    ParsedReply(ReplyContent content, List<JsonSelector> paths, Variables variables) {
        this.content = content;
        this.paths = paths;
        this.variables = variables;
    }

    ReplyContent content() {
        return content;
    }

    String text() {
        if (text == null) {
            text = content.text();
        }
        return text;
    }

    Document html() {
        if (html == null) {
            html = Jsoup.parse(text());
        }
        return html;
    }

    /** A missing node too when the body is not JSON. */
    JsonNode json(JsonSelector path) {
        if (selected == null && malformed == null) {
            try (JsonParser parser = content.charset().equals(StandardCharsets.UTF_8)
                    ? JsonTemplate.JSON.createParser(content.body())
                    : JsonTemplate.JSON.createParser(text())) {
                selected = selectAll(parser);
            } catch (IOException e) {
                malformed = e;
            }
        }
        return selected == null ? MissingNode.getInstance() : selected[paths.indexOf(path)];
    }

    /** Call after {@link #json}. */
    Optional<String> notJson() {
        return malformed == null
                ? Optional.empty()
                : Optional.of("Expected JSON. " + StringUtils.removeEnd(JsonTemplate.reason(malformed), ".") + ". "
                        + content.excerpt());
    }

    /** A value for a message. It is masked if the place where it stands, such as {@code $.token}, says that it is a secret. */
    String shown(Object place, String value) {
        Secrets secrets = content.secrets();
        String masked = secrets.mask(place.toString(), StringUtils.left(value, 1 << 15));
        return StringUtils.abbreviate(masked, SHOWN).replace("\r", "\\r").replace("\n", "\\n");
    }

    private JsonNode[] selectAll(JsonParser parser) throws IOException {
        JsonPointer[] pointers = new JsonPointer[paths.size()];
        for (int index = 0; index < pointers.length; index++) {
            if (!paths.get(index).isPlain()) {
                JsonNode tree = JsonScan.read(parser, new JsonPointer[] {JsonPointer.empty()})[0];
                return paths.stream().map(path -> path.select(tree, variables)).toArray(JsonNode[]::new);
            }
            pointers[index] = paths.get(index).pointer(variables);
        }
        return JsonScan.read(parser, pointers);
    }
}
