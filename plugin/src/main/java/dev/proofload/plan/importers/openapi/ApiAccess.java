package dev.proofload.plan.importers.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.TextTemplate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Turns servers and security schemes into parameters. The login that most operations ask for serves the whole plan. */
final class ApiAccess {
    private static final int MOST_OTHER_SERVERS = 5;
    private static final String URL = Expressions.variable("url");

    private final ApiDescription api;
    private final PlanNames names;
    private final ObjectNode http = JsonNodeFactory.instance.objectNode();
    private final String server;
    private final String login;

    ApiAccess(ApiDescription api, List<ApiOperation> operations, PlanNames names) {
        this.api = api;
        this.names = names;
        List<ApiNode> servers = api.root().get("servers").items();
        server = servers.isEmpty() ? "" : address(servers.get(0));
        boolean whole = server.matches("(?is)(https?|\\$.*?})://.+");
        String others = servers.stream()
                .skip(1)
                .limit(MOST_OTHER_SERVERS)
                .map(other -> "\nThe file also names " + withoutLogin(other.text("url")))
                .collect(Collectors.joining());
        if (servers.size() > 1 + MOST_OTHER_SERVERS) {
            others += "\nand " + (servers.size() - 1 - MOST_OTHER_SERVERS) + " more";
        }
        names.parameter(
                "url", "url", whole ? server : "", "The server under test, such as http://localhost:8080" + others);
        http.put("base", URL + (server.matches("(?s)/[^/].*") ? server : ""));
        Map<String, Long> uses = operations.stream()
                .flatMap(operation -> schemesOf(operation).stream())
                .filter(name -> List.of("basic", "bearer").contains(kindOf(name)))
                .collect(Collectors.groupingBy(name -> name, LinkedHashMap::new, Collectors.counting()));
        login = uses.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
        if (!uses.isEmpty()) {
            addLogin(operations);
        }
    }

    /** The plan's {@code http} block. */
    JsonNode http() {
        return http;
    }

    static boolean isHeaderName(String name) {
        return name.matches("[\\w!#$%&'*+.^`|~-]+");
    }

    /** The names of the schemes in its first way to log in. None if it can do without. */
    static List<String> schemesOf(ApiOperation operation) {
        List<ApiNode> ways = waysOf(operation);
        return ways.isEmpty() || ways.stream().anyMatch(way -> way.json().isEmpty())
                ? List.of()
                : List.copyOf(ways.get(0).entries().keySet());
    }

    /** What stands before the path of an operation that has a server of its own. It has no default, so that changing url leaves no load elsewhere. */
    String serverOf(ApiOperation operation) {
        return Stream.of(operation.node(), operation.pathItem())
                .flatMap(owner -> owner.get("servers").items().stream())
                .findFirst()
                .map(own -> own.text("url"))
                .filter(own ->
                        !own.equals(api.root().json().at("/servers/0/url").asText()))
                .map(own -> Expressions.variable(names.parameter(
                        "server " + own,
                        "otherUrl",
                        "",
                        "The server of " + operation.name() + ". The file names " + withoutLogin(own))))
                .orElse("");
    }

    void addCredentials(ApiStep step) {
        for (String name : schemesOf(step.operation)) {
            String kind = kindOf(name);
            String key = scheme(name).text("name");
            if (kind.equals("query") && !key.isEmpty()) {
                step.request.withObjectProperty("query").put(PlanNames.literal(key), secretOf(name));
            } else if (kind.equals("header") && isHeaderName(key)) {
                step.request.withObjectProperty("headers").put(key, secretOf(name));
            } else if (kind.equals("cookie") && isHeaderName(key)) {
                step.add("headers", "Cookie", key + "=" + secretOf(name));
            } else if (!List.of("basic", "bearer").contains(kind)) {
                step.notes.add("Set up the login " + name + " yourself, since the file gives too little for it.");
            } else if (!name.equals(login) || !serverOf(step.operation).isEmpty()) {
                String token = names.secret(
                        name + " token",
                        "What follows the word " + StringUtils.capitalize(kind) + " for the login " + name + ".");
                step.request
                        .withObjectProperty("headers")
                        .put("Authorization", StringUtils.capitalize(kind) + " " + token);
            }
        }
    }

    private static List<ApiNode> waysOf(ApiOperation operation) {
        ApiNode own = operation.node().get("security");
        return (own.exists() ? own : operation.api().root().get("security")).items();
    }

    private String secretOf(String scheme) {
        return names.secret(scheme, "The key for " + scheme(scheme).text("name") + ".");
    }

    private ApiNode scheme(String name) {
        return api.resolved(api.root().get("components").get("securitySchemes").get(name));
    }

    /** Where a key goes, or the word that leads an Authorization header. */
    private String kindOf(String name) {
        ApiNode scheme = scheme(name);
        return switch (scheme.text("type")) {
            case "apiKey" -> scheme.text("in");
            case "http" -> scheme.text("scheme").toLowerCase(Locale.ROOT);
            case "oauth2", "openIdConnect" -> "bearer";
            default -> "";
        };
    }

    private void addLogin(List<ApiOperation> operations) {
        ApiNode flows = scheme(login).get("flows");
        boolean ofClient = flows.get("clientCredentials").exists();
        String tokenUrl = flows.get(ofClient ? "clientCredentials" : "password").text("tokenUrl");
        if (kindOf(login).equals("basic")) {
            http.put("basic", true);
            addAccount();
        } else if (tokenUrl.isEmpty()) {
            http.put("bearer", names.secret("token", "The bearer token for the login " + login + "."));
        } else {
            ObjectNode oauth2 = http.putObject("oauth2");
            oauth2.put(
                    "tokenUrl",
                    Expressions.variable(names.parameter(
                            "tokenUrl",
                            "tokenUrl",
                            tokenDefault(withoutLogin(tokenUrl)),
                            "Where tokens come from. The file names " + withoutLogin(tokenUrl))));
            if (ofClient) {
                oauth2.put("clientId", names.required("clientId", "The OAuth2 client."));
                oauth2.put("clientSecret", names.secret("clientSecret", ""));
            } else {
                oauth2.put("grant", "password");
                oauth2.put(
                        "clientId",
                        Expressions.variable(names.parameter(
                                "clientid",
                                "clientId",
                                "proofload",
                                "The OAuth2 client. Add clientSecret below if it has one.")));
                addAccount();
            }
            String scope = operations.stream()
                    .flatMap(operation -> waysOf(operation).stream().limit(1))
                    .flatMap(way -> way.get(login).items().stream())
                    .map(each -> PlanNames.label(each.json().asText()))
                    .distinct()
                    .collect(Collectors.joining(" "));
            if (!scope.isEmpty()) {
                oauth2.put("scope", scope);
            }
        }
    }

    private void addAccount() {
        http.put("username", names.required("username", "The account that users log in with."));
        http.put("password", names.required("password", ""));
    }

    /** One on the API's own server follows url. Any other must be given, so that no secret goes where the user did not send it. */
    private String tokenDefault(String tokenUrl) {
        String written = PlanNames.literal(tokenUrl);
        if (!server.isEmpty() && written.startsWith(server + "/") && !server.startsWith("/")) {
            return URL + written.substring(server.length());
        }
        if (written.contains("//") || (written.startsWith("/") && server.matches("(?s).*//.*/.*"))) {
            return "";
        }
        return written.startsWith("/") ? URL + written : http.path("base").asText() + "/" + written;
    }

    private String address(ApiNode declared) {
        String url =
                StringUtils.stripEnd(withoutLogin(declared.text("url")).replaceAll("(?s)[?#].*|[$\\\\\\s]", ""), "/");
        return ApiOperation.PATH_PARAMETER
                .matcher(url.replace(TextTemplate.MARK, '_'))
                .replaceAll(found -> {
                    String name = found.group(1);
                    String usual = Secrets.isSecretName(name)
                            ? ""
                            : PlanNames.literal(
                                    declared.get("variables").get(name).text("default"));
                    return Matcher.quoteReplacement(
                            Expressions.variable(names.parameter("url " + name, "url " + name, usual, "")));
                });
    }

    private static String withoutLogin(String url) {
        return url.replaceFirst("//[^/]*@", "//");
    }
}
