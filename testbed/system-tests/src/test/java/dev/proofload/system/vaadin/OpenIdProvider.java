package dev.proofload.system.vaadin;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * An OpenID Connect provider on loopback, with the authorization-code flow and an HTML login form. Its accounts are the
 * gallery's. It ends with the JVM, and is safe for any thread.
 */
public final class OpenIdProvider {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String CLIENT = "gallery";
    private static final String SECRET = "gallery-secret";
    private static final String FORM = """
            <!doctype html><html><head><title>Company sign-in</title></head><body>
            <h1>Company sign-in</h1><p>%s</p>
            <form method="post" action="sign-in?flow=%s">
              <input type="hidden" name="guard" value="%2$s">
              <label>Work name <input name="identifier" autocomplete="username"></label>
              <label>Passphrase <input name="passphrase" type="password"></label>
              <button name="choice" value="enter">Sign in</button> <button name="choice" value="cancel">Cancel</button>
            </form></body></html>
            """;
    private static OpenIdProvider shared;

    private final KeyPair keys;
    private final String issuer;
    private final Map<String, Map<String, String>> flows = new ConcurrentHashMap<>();
    private final Map<String, Map<String, Object>> claimsByCode = new ConcurrentHashMap<>();

    private OpenIdProvider() throws IOException, GeneralSecurityException {
        keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        WebServer server = new WebServer();
        issuer = server.page("/id", 404, exchange -> "");
        serveJson(
                server,
                "/id/.well-known/openid-configuration",
                exchange -> JSON.writeValueAsString(Map.of(
                        "issuer", issuer,
                        "authorization_endpoint", issuer + "/authorize",
                        "token_endpoint", issuer + "/token",
                        "jwks_uri", issuer + "/keys",
                        "end_session_endpoint", issuer + "/sign-out",
                        "subject_types_supported", List.of("public"))));
        serveJson(server, "/id/keys", exchange -> publicKeys());
        serveJson(server, "/id/token", this::token);
        server.page("/id/authorize", 200, this::authorize);
        server.page("/id/sign-in", 302, this::signIn);
        server.page(
                "/id/again",
                401,
                exchange -> form(
                        exchange, "Wrong name or passphrase", query(exchange).get("flow")));
        server.page(
                "/id/sign-out",
                302,
                exchange -> redirect(exchange, query(exchange).get("post_logout_redirect_uri")));
    }

    public static synchronized OpenIdProvider shared() throws IOException, GeneralSecurityException {
        if (shared == null) {
            shared = new OpenIdProvider();
        }
        return shared;
    }

    public int port() {
        return URI.create(issuer).getPort();
    }

    /** A shared gallery whose users log in here. */
    public Gallery gallery(GalleryBuild build) {
        String client = "--spring.security.oauth2.client.";
        return Gallery.shared(
                build,
                "--gallery.provider=company",
                client + "provider.company.issuer-uri=" + issuer,
                client + "registration.company.client-id=" + CLIENT,
                client + "registration.company.client-secret=" + SECRET,
                client + "registration.company.scope=openid");
    }

    private String authorize(HttpExchange exchange) {
        String flow = UUID.randomUUID().toString();
        flows.put(flow, query(exchange));
        exchange.getResponseHeaders().add("Set-Cookie", "FLOW=" + flow + "; Path=/id; HttpOnly");
        return form(exchange, "", flow);
    }

    /** Like a real one, it wants its cookie, its hidden field and its button as well as the password. */
    private String signIn(HttpExchange exchange) throws IOException {
        String flow = query(exchange).get("flow");
        Map<String, String> form = body(exchange);
        String name = form.get("identifier");
        if (!String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")).contains("FLOW=" + flow)
                || !flow.equals(form.get("guard"))
                || !"enter".equals(form.get("choice"))
                || !Gallery.account(name).password().equals(form.get("passphrase"))) {
            return redirect(exchange, issuer + "/again?flow=" + flow);
        }
        Map<String, String> asked = flows.remove(flow);
        String code = UUID.randomUUID().toString();
        long now = System.currentTimeMillis() / 1000;
        claimsByCode.put(
                code,
                Map.of(
                        "iss",
                        issuer,
                        "sub",
                        name,
                        "aud",
                        CLIENT,
                        "iat",
                        now,
                        "exp",
                        now + 3600,
                        "nonce",
                        asked.get("nonce")));
        return redirect(
                exchange,
                asked.get("redirect_uri") + "?code=" + code + "&state="
                        + URLEncoder.encode(asked.get("state"), StandardCharsets.UTF_8));
    }

    private String token(HttpExchange exchange) throws IOException, GeneralSecurityException {
        String basic = Base64.getEncoder().encodeToString((CLIENT + ":" + SECRET).getBytes(StandardCharsets.UTF_8));
        Map<String, Object> claims = claimsByCode.remove(body(exchange).get("code"));
        if (claims == null
                || !("Basic " + basic).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            return "{\"error\":\"invalid_grant\"}";
        }
        String signed =
                encode(JSON.writeValueAsBytes(Map.of("alg", "RS256"))) + "." + encode(JSON.writeValueAsBytes(claims));
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(keys.getPrivate());
        signature.update(signed.getBytes(StandardCharsets.UTF_8));
        return JSON.writeValueAsString(Map.of(
                "access_token",
                UUID.randomUUID().toString(),
                "token_type",
                "Bearer",
                "expires_in",
                3600,
                "id_token",
                signed + "." + encode(signature.sign())));
    }

    private String publicKeys() throws IOException {
        RSAPublicKey key = (RSAPublicKey) keys.getPublic();
        return JSON.writeValueAsString(Map.of(
                "keys",
                List.of(Map.of(
                        "kty",
                        "RSA",
                        "n",
                        encode(key.getModulus().toByteArray()),
                        "e",
                        encode(key.getPublicExponent().toByteArray())))));
    }

    private static void serveJson(WebServer server, String path, WebServer.Page page) {
        server.page(path, 200, exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            return page.serve(exchange);
        });
    }

    private static String form(HttpExchange exchange, String problem, String flow) {
        exchange.getResponseHeaders().add("Content-Type", "text/html; charset=UTF-8");
        return FORM.formatted(problem, flow);
    }

    private static String redirect(HttpExchange exchange, String to) {
        exchange.getResponseHeaders().add("Location", to);
        return "";
    }

    private static Map<String, String> query(HttpExchange exchange) {
        return fields(exchange.getRequestURI().getRawQuery());
    }

    private static Map<String, String> body(HttpExchange exchange) throws IOException {
        return fields(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
    }

    private static Map<String, String> fields(String encoded) {
        return Stream.of(encoded.split("&"))
                .collect(Collectors.toMap(
                        field -> StringUtils.substringBefore(field, "="),
                        field -> URLDecoder.decode(StringUtils.substringAfter(field, "="), StandardCharsets.UTF_8)));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
