package dev.proofload.http.login;

import dev.proofload.net.NetFailure;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Holds one token, for one user or for all. The first caller that finds it due renews it, while the others go on with the old
 * one, or wait if that has expired. After a failure the next attempt waits ever longer. Safe for any thread.
 */
public final class TokenKeeper {
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(4);

    /** Fair, so that those who waited for an attempt hear its outcome before the next one begins. */
    private final ReentrantLock renewing = new ReentrantLock(true);

    private volatile Attempt last = new Attempt(null, null, 0, System.nanoTime());
    private volatile @Nullable Token rejected;

    /** Asks the server, on the caller's thread. */
    public interface Source {
        Token next(@Nullable Token previous) throws NetFailure;
    }

    /** @param token the latest, which a failure leaves in place */
    private record Attempt(@Nullable Token token, @Nullable NetFailure failure, long pause, long nextAt) {}

    /** A token to send at once. The failure is that of the attempt which the caller made or waited for. */
    @SuppressWarnings("ReferenceEquality")
    public Token get(Source source) throws NetFailure, InterruptedException {
        Attempt seen = last;
        Token token = seen.token();
        long now = System.nanoTime();
        if (token != null && token.isUsable(now)) {
            // A server that rejects every token gets no more requests than one that is down.
            boolean due = token.isDue(now) || (token == rejected && token.age(now) > 2 * FIRST_PAUSE + seen.pause());
            if (!due || now - seen.nextAt() < 0 || !renewing.tryLock()) {
                return token;
            }
        } else {
            renewing.lockInterruptibly();
        }
        try {
            if (last == seen) {
                TimeUnit.NANOSECONDS.sleep(seen.nextAt() - System.nanoTime());
                last = attempt(source, seen);
            }
            return outcome(last);
        } finally {
            renewing.unlock();
        }
    }

    /** The server answered 401 to this token, as it does after a restart, so it is renewed early. */
    @SuppressWarnings("ReferenceEquality")
    public void rejected(Token token) {
        if (token == last.token()) {
            rejected = token;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private Attempt attempt(Source source, Attempt before) throws NetFailure {
        long pause = Math.min(LONGEST_PAUSE, Math.max(FIRST_PAUSE, 2 * before.pause()));
        try {
            boolean wasRejected = before.token() != null && before.token() == rejected;
            return new Attempt(source.next(before.token()), null, wasRejected ? pause : 0, System.nanoTime());
        } catch (NetFailure failure) {
            if (failure.kind() == NetFailure.Kind.ABORTED) {
                throw failure; // Only this caller was stopped.
            }
            return new Attempt(before.token(), failure, pause, System.nanoTime() + pause);
        }
    }

    private static Token outcome(Attempt attempt) throws NetFailure {
        Token token = attempt.token();
        NetFailure failure = attempt.failure();
        if (failure != null && (token == null || !token.isUsable(System.nanoTime()))) {
            throw failure;
        }
        return Objects.requireNonNull(token);
    }
}
