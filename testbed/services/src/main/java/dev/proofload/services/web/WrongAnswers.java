package dev.proofload.services.web;

import dev.proofload.services.Options;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The planted fault: with {@code --wrongEvery=N}, every N-th answer is wrong under the same status code.
 * {@code GET /demo/wrong-answers} tells how many were. Safe for any thread.
 */
public final class WrongAnswers {
    private final int every;
    private final AtomicLong chances = new AtomicLong();

    public WrongAnswers(Options options, WebService web) {
        every = options.number("wrongEvery", 0);
        web.on("GET", "/demo/wrong-answers", request -> Reply.json(200, every == 0 ? 0 : chances.get() / every));
    }

    /** Call it once for each answer that could be wrong. */
    public boolean isDue() {
        return every > 0 && chances.incrementAndGet() % every == 0;
    }
}
