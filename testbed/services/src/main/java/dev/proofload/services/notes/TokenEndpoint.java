package dev.proofload.services.notes;

import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Issues OAuth2 tokens to one client, and to any user whose password is {@code pw-NAME}. Safe for any thread. */
final class TokenEndpoint {
    private static final String CLIENT = "load:demo-secret";
    private static final String CLIENT_HEADER =
            "Basic " + Base64.getEncoder().encodeToString(CLIENT.getBytes(StandardCharsets.UTF_8));
    private static final int REFRESH_LIVES = 100;

    private final int seconds;
    private final Map<String, Long> access = new ConcurrentHashMap<>();
    private final Map<String, Long> refresh = new ConcurrentHashMap<>();
    private final AtomicLong issued = new AtomicLong();

    TokenEndpoint(int seconds) {
        this.seconds = seconds;
    }

    Reply answer(Request request) {
        if (!CLIENT_HEADER.equals(request.headers().getFirst("Authorization"))
                && !CLIENT.equals(request.field("client_id") + ":" + request.field("client_secret"))) {
            return error(401, "invalid_client");
        }
        return switch (request.field("grant_type")) {
            case "client_credentials" -> issue(false);
            case "password" ->
                request.field("password").equals("pw-" + request.field("username"))
                        ? issue(true)
                        : error(400, "invalid_grant");
            case "refresh_token" ->
                isAhead(refresh.remove(request.field("refresh_token"))) ? issue(true) : error(400, "invalid_grant");
            default -> error(400, "unsupported_grant_type");
        };
    }

    boolean accepts(Request request) {
        String header = Objects.toString(request.headers().getFirst("Authorization"), "");
        return header.startsWith("Bearer ") && isAhead(access.get(header.substring("Bearer ".length())));
    }

    long issued() {
        return issued.get();
    }

    private Reply issue(boolean withRefresh) {
        if (issued.incrementAndGet() % 1000 == 0) {
            access.values().removeIf(expiry -> !isAhead(expiry));
            refresh.values().removeIf(expiry -> !isAhead(expiry));
        }
        Map<String, Object> body = new HashMap<>(Map.of("token_type", "Bearer", "expires_in", seconds));
        body.put("access_token", add(access, seconds));
        if (withRefresh) {
            body.put("refresh_token", add(refresh, (long) seconds * REFRESH_LIVES));
        }
        return Reply.json(200, body).with("Cache-Control", "no-store");
    }

    private static String add(Map<String, Long> tokens, long life) {
        String token = UUID.randomUUID().toString();
        tokens.put(token, System.nanoTime() + TimeUnit.SECONDS.toNanos(life));
        return token;
    }

    private static boolean isAhead(@Nullable Long expiry) {
        return expiry != null && expiry - System.nanoTime() > 0;
    }

    private static Reply error(int status, String code) {
        return Reply.json(status, Map.of("error", code));
    }
}
