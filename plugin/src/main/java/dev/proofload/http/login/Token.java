package dev.proofload.http.login;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** An OAuth2 access token. Times are those of {@link System#nanoTime}. Immutable. */
public final class Token {
    private static final Duration LONGEST = Duration.ofDays(3650);

    private final String authorization;
    private final long askedAt;
    private final long life;
    private final String refreshToken;
    private final long refreshLife;

    /** Its life counts from the request, since nobody knows when the server began to count. */
    Token(
            String accessToken,
            long askedAt,
            Optional<Duration> life,
            String refreshToken,
            Optional<Duration> refreshLife) {
        authorization = "Bearer " + accessToken;
        this.askedAt = askedAt;
        this.life = certain(life);
        this.refreshToken = refreshToken;
        this.refreshLife = certain(refreshLife);
    }

    public String authorization() {
        return authorization;
    }

    /** Whether a request that is sent at this time will arrive while the token is good. */
    public boolean isUsable(long now) {
        return age(now) < life - life / 20;
    }

    /** Empty when there is none, or it is known to have expired. */
    public String refreshToken(long now) {
        return age(now) < refreshLife - refreshLife / 20 ? refreshToken : "";
    }

    boolean isDue(long now) {
        return age(now) >= life - life / 4;
    }

    long age(long now) {
        return now - askedAt;
    }

    /** A server that stamps tokens in whole seconds takes up to one from what it announces. */
    private static long certain(Optional<Duration> announced) {
        long nanos = announced
                .filter(time -> time.compareTo(LONGEST) < 0)
                .orElse(LONGEST)
                .toNanos();
        return Math.max(nanos / 2, nanos - TimeUnit.SECONDS.toNanos(1));
    }
}
