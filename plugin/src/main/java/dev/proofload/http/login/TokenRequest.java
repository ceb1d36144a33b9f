package dev.proofload.http.login;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.proofload.net.Headers;
import dev.proofload.net.RequestBody;
import dev.proofload.net.Urls;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebReply;
import dev.proofload.settings.Account;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.JsonTemplate;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What is asked of a token endpoint, and how its reply is read (RFC 6749). Equal ones can share a token. */
public record TokenRequest(
        URI url,
        String clientId,
        String clientSecret,
        boolean clientInBody,
        String scope,
        String audience,
        Optional<Account> account,
        Optional<Duration> lifetime,
        Duration timeout) {

    public static final int LONGEST_REPLY = 1 << 20;

    /** The endpoint answered, and gave no token. */
    public static final class NoToken extends Exception {
        private static final long serialVersionUID = 1L;

        private final int status;

        NoToken(int status, String message) {
            super(message);
            this.status = status;
        }

        public int status() {
            return status;
        }

        /** Whether the request is at fault, so that it would be answered alike again. */
        public boolean isRefusal() {
            return status >= 300 && status < 500 && status != 408 && status != 429;
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }
    }

    /** The account is that of the password grant. */
    public static TokenRequest read(Settings fields, URI url, Optional<Account> account) {
        return new TokenRequest(
                url,
                fields.get(LoginFields.CLIENT_ID),
                fields.get(LoginFields.CLIENT_SECRET),
                fields.get(LoginFields.CLIENT_AUTH).equals("body"),
                fields.get(LoginFields.SCOPE),
                fields.get(LoginFields.AUDIENCE),
                account,
                fields.get(LoginFields.LIFETIME),
                fields.get(LoginFields.TIMEOUT));
    }

    /** With an empty refresh token, it asks by the grant. */
    public WebRequest toSend(String refreshToken) {
        Map<String, String> form = new LinkedHashMap<>();
        if (refreshToken.isEmpty()) {
            form.put(
                    "grant_type",
                    (account.isPresent() ? LoginFields.Grant.PASSWORD : LoginFields.Grant.CLIENT_CREDENTIALS)
                            .toString());
            account.ifPresent(user -> form.putAll(Map.of("username", user.username(), "password", user.password())));
            form.put("scope", scope);
            form.put("audience", audience);
        } else {
            form.put("grant_type", "refresh_token");
            form.put("refresh_token", refreshToken);
        }
        Headers headers = Headers.of("Content-Type", "application/x-www-form-urlencoded", "Accept", "application/json");
        if (clientInBody || clientSecret.isEmpty()) {
            form.put("client_id", clientId);
            form.put("client_secret", clientSecret);
        } else {
            headers =
                    headers.with("Authorization", Headers.basicLogin(Urls.encode(clientId), Urls.encode(clientSecret)));
        }
        String body = form.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> field.getKey() + "=" + Urls.encode(field.getValue()))
                .collect(Collectors.joining("&"));
        return WebRequest.of("POST", url).withHeaders(headers).withBody(RequestBody.of(body));
    }

    /**
     * Reads the reply, and has its tokens masked.
     *
     * @param refreshToken the one that was sent, which stays in use unless the reply has another
     */
    public Token tokenIn(WebReply reply, long askedAt, String refreshToken, Secrets secrets) throws NoToken {
        String text = new String(reply.body(), StandardCharsets.UTF_8);
        JsonNode json = parsed(text);
        String said = "The token endpoint at " + reply.request().origin() + " answered " + reply.status();
        if (reply.status() / 100 != 2 || json.hasNonNull("error")) {
            String reason = json.path("error").isTextual()
                    ? json.path("error").asText() + " "
                            + json.path("error_description").asText("")
                    : reply.status() / 100 == 3 ? "a redirect, which is not followed with a login" : text;
            throw new NoToken(
                    reply.status(), said + (reason.isBlank() ? "" : " (" + secrets.excerpt(reason, 200) + ")"));
        }
        String accessToken = json.path("access_token").asText("");
        if (!accessToken.matches("[\\x20-\\x7e]+")) {
            // The body is not shown, since it may hold a token under another name.
            List<String> names = new ArrayList<>();
            json.fieldNames().forEachRemaining(names::add);
            throw new NoToken(
                    reply.status(),
                    said + " with no access_token"
                            + (names.isEmpty() ? " in JSON" : " among " + secrets.excerpt(names.toString(), 200)));
        }
        String nextRefresh = account.isEmpty() ? "" : json.path("refresh_token").asText(refreshToken);
        secrets.learn().secret(accessToken);
        secrets.learn().secret(nextRefresh);
        return new Token(
                accessToken,
                askedAt,
                seconds(json.path("expires_in")).or(() -> lifetime),
                nextRefresh,
                seconds(json.path("refresh_expires_in")));
    }

    @Override
    public String toString() {
        return clientId + " at " + url;
    }

    /** Some servers send the number as text, and 0 for a token that does not expire. */
    private static Optional<Duration> seconds(JsonNode value) {
        return Optional.of(value.asDouble())
                .filter(seconds -> seconds > 0)
                .map(seconds -> Duration.ofMillis(Math.round(seconds * 1000)));
    }

    private static JsonNode parsed(String text) {
        try {
            return JsonTemplate.JSON.readTree(text);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }
}
