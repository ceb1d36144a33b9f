package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.net.Urls;
import dev.proofload.vaadin.browser.FirstVisits;
import dev.proofload.vaadin.browser.Imports;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Loads an app's scripts and styles for one visit that began with an empty cache, each of them once. For one thread. */
final class Assets {
    private static final int MOST_FILES = 500;

    private final Http http;
    private final FirstVisits visits;
    private final Set<URI> cached = new HashSet<>();
    private final Map<URI, Imports> withChunks = new HashMap<>();

    Assets(Http http, FirstVisits visits) {
        this.http = http;
        this.visits = visits;
    }

    void loadShell(Shell shell, Location location) {
        shell.files().forEach(file -> load(file.isStyle(), location.resolve(file.address()), location));
    }

    /** One that a message names, such as a view's style sheet or the key of a chunk of the bundle. */
    void loadDependency(JsonNode dependency, String contextRoot, Location location) {
        String url = dependency.path("url").asText("");
        String type = dependency.path("type").asText();
        if (type.equals("DYNAMIC_IMPORT")) {
            String key = Objects.toString(StringUtils.substringBetween(url, "loadOnDemand('", "'"), "");
            Map.copyOf(withChunks)
                    .forEach((script, imports) -> imports.onDemand()
                            .getOrDefault(key, List.of())
                            .forEach(chunk -> load(false, Links.resolve(script, chunk), location)));
        } else if (!url.isEmpty()) {
            String reference = url.replace("context://", contextRoot).replace("base://", "");
            load(type.equals("STYLESHEET"), location.resolve(reference), location);
        }
    }

    /** Another server is not the one under test. A redirect is to the login, after which a browser asks again. */
    void load(boolean style, URI url, Location location) {
        if (!Urls.isHttp(url)
                || !Urls.sameOrigin(url, location.url())
                || cached.size() >= MOST_FILES
                || cached.contains(url)) {
            return;
        }
        Response response = http.get(style ? Purpose.STYLE : Purpose.SCRIPT, url);
        if (response.isRedirect()) {
            return;
        }
        Http.requireSuccess(response, (style ? "the style sheet " : "the script ") + url);
        cached.add(url);
        Imports imports = visits.importsOf(url, () -> {
            String text = new String(response.body(), StandardCharsets.UTF_8);
            return style ? Imports.ofStyle(text) : Imports.ofScript(text);
        });
        if (!imports.onDemand().isEmpty()) {
            withChunks.put(url, imports);
        }
        imports.always().forEach(file -> load(style, Links.resolve(url, file), location));
    }
}
