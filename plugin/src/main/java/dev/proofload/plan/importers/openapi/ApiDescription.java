package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.expect.SchemaDocument;
import dev.proofload.expect.SchemaText;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.Urls;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.Redirects;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** An OpenAPI file and the files that it refers to, joined into one document. For one thread. */
public final class ApiDescription {
    public static final int MOST_BYTES = 32 << 20;
    static final String REF = "$ref";
    private static final int MOST_FILES = 2000;
    private static final int LONGEST_CHAIN = 50;
    private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(20);
    private static final String JOINED = "x-joined-files";

    private final ObjectNode root;
    private final Encoding encoding;
    private final boolean fetches;
    private final Map<URI, String> fragments = new HashMap<>();
    private final Deque<Map.Entry<URI, JsonNode>> unread = new ArrayDeque<>();
    /** Why a file is missing. That matters only to the operations that need it. */
    private final Map<String, String> failures = new HashMap<>();

    private final SchemaDocument schemas;
    private long size;
    private boolean fetched;

    /**
     * Throws {@link BadInputException}.
     *
     * @param file what references are relative to
     * @param fetches whether a reference to an http or https address is followed
     */
    public ApiDescription(String text, Path file, Encoding encoding, boolean fetches) {
        this.encoding = encoding;
        this.fetches = fetches;
        JsonNode tree = parse(text);
        String version = tree.path("openapi").asText(tree.path("swagger").asText());
        if (tree.has("swagger")) {
            throw new BadInputException(
                    "this is Swagger " + version
                            + ", and only OpenAPI 3.0 and 3.1 are read. Export it as OpenAPI 3, or convert it with a tool such as swagger2openapi.");
        }
        if (!(tree instanceof ObjectNode object) || !version.matches("3\\.[01](\\..*)?")) {
            throw new BadInputException("its \"openapi\" is \"" + StringUtils.abbreviate(version, 20)
                    + "\", and only OpenAPI 3.0 and 3.1 are read.");
        }
        root = object;
        URI address = file.toAbsolutePath().normalize().toUri();
        fragments.put(address, "");
        unread.add(Map.entry(address, root));
        while (!unread.isEmpty()) {
            Map.Entry<URI, JsonNode> next = unread.remove();
            List<ObjectNode> references = new ArrayList<>();
            collectReferences(next.getValue(), references);
            references.forEach(
                    each -> each.put(REF, joined(next.getKey(), each.path(REF).asText())));
        }
        schemas = new SchemaDocument(root);
    }

    /** The whole document, which needs no other file. */
    public String toJson() {
        return root.toPrettyString();
    }

    /** Whether the file itself can serve for this schema, with nothing from the network. */
    boolean isInFile(ApiNode schema) {
        return !fetched && !schema.fragment().startsWith("/" + JOINED + "/");
    }

    ApiNode root() {
        return new ApiNode(root, "");
    }

    SchemaDocument schemas() {
        return schemas;
    }

    /** The value itself, or what it refers to in the end. Throws {@link BadInputException}. */
    ApiNode resolved(ApiNode node) {
        ApiNode found = node;
        for (int step = 0; found.json().path(REF).isTextual(); step++) {
            if (step == LONGEST_CHAIN) {
                throw new BadInputException("the $ref " + node.text(REF) + " leads back to itself.");
            }
            found = target(found.text(REF));
        }
        return found;
    }

    /** Throws {@link BadInputException}. */
    ApiNode target(String reference) {
        if (!reference.startsWith("#/")) {
            throw new BadInputException(failures.getOrDefault(
                    StringUtils.substringBefore(reference, "#"), "the $ref " + reference + " is no JSON pointer."));
        }
        ApiNode found = root();
        for (String part : reference.substring(2).split("/", -1)) {
            String name = decoded(part).replace("~1", "/").replace("~0", "~");
            int index = found.json().isArray() && name.matches("\\d{1,9}") ? Integer.parseInt(name) : -1;
            found = index < 0 ? found.get(name) : new ApiNode(found.json().path(index), found.fragment() + "/" + index);
        }
        if (!found.exists()) {
            throw new BadInputException(
                    "there is nothing at the $ref " + reference.replaceFirst(JOINED + "/file\\d+-", "") + ".");
        }
        return found;
    }

    private static String decoded(String part) {
        return URLDecoder.decode(
                part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    private static void collectReferences(JsonNode node, List<ObjectNode> into) {
        if (node instanceof ObjectNode object && object.path(REF).isTextual()) {
            into.add(object);
        }
        node.forEach(inner -> collectReferences(inner, into));
    }

    /** The reference within the joined document, or the whole address of a file that cannot be had. */
    private String joined(URI base, String reference) {
        String file = StringUtils.substringBefore(reference, "#");
        String address = file;
        try {
            URI uri = file.isEmpty()
                    ? base
                    : base.resolve(file.replace(" ", "%20")).normalize();
            address = uri.toString();
            if (!fragments.containsKey(uri) && !failures.containsKey(address)) {
                add(uri, parse(textAt(uri, base)));
            }
            if (fragments.containsKey(uri)) {
                return "#" + fragments.get(uri) + StringUtils.substringAfter(reference, "#");
            }
        } catch (IOException | BadInputException | IllegalArgumentException e) {
            failures.put(address, "the $ref " + file + " cannot be read: " + e.getMessage());
        }
        return address + reference.substring(file.length());
    }

    private void add(URI address, JsonNode document) {
        String name = "file" + fragments.size() + "-"
                + FilenameUtils.getName(address.getRawPath()).replaceAll("[^\\w.-]", "_");
        if (document instanceof ObjectNode object) {
            // Its references are about to be those of the joined document.
            object.remove(List.of("$id", "$schema"));
        }
        root.withObjectProperty(JOINED).set(name, document);
        fragments.put(address, "/" + JOINED + "/" + name);
        unread.add(Map.entry(address, document));
    }

    private String textAt(URI address, URI base) throws IOException {
        if (fragments.size() + failures.size() > MOST_FILES) {
            throw new BadInputException("at most " + MOST_FILES + " files are read.");
        }
        if (Urls.isHttp(address)) {
            return fetch(address);
        }
        if (Urls.isHttp(base) || !"file".equals(address.getScheme()) || !Files.isRegularFile(Path.of(address))) {
            throw new BadInputException(
                    Urls.isHttp(base) ? "a fetched file cannot name a local one." : "there is no such file.");
        }
        requireRoom(Files.size(Path.of(address)));
        return encoding.read(Path.of(address));
    }

    private String fetch(URI address) throws IOException {
        if (!fetches) {
            throw new BadInputException("it is not fetched without --fetch-refs.");
        }
        try (WebClient client = new Connector(ClientSettings.DEFAULT).newClient()) {
            WebReply reply = Redirects.follow(
                    client::open, WebRequest.of("GET", address), FETCH_TIMEOUT, MOST_BYTES + 1, hop -> {});
            if (reply.status() != 200) {
                throw new BadInputException("the server answered " + reply.status() + ".");
            }
            fetched = true;
            return StringUtils.removeStart(new String(reply.body(), StandardCharsets.UTF_8), "\uFEFF");
        }
    }

    private JsonNode parse(String text) {
        requireRoom(text.length());
        size += text.length();
        return SchemaText.read(text, !text.stripLeading().matches("(?s)\\{\\s*\".*"));
    }

    private void requireRoom(long more) {
        if (size + more > MOST_BYTES) {
            throw new BadInputException(
                    "an OpenAPI file and those that it refers to may have " + (MOST_BYTES >> 20) + " MB together.");
        }
    }
}
