package dev.proofload.run.recorder;

import dev.proofload.results.Span;

/** Live users over time, and so the part of each interval in which there was load. The recorder's lock guards it. */
final class LiveUsers {
    private int users;
    private long changedAt;
    private long userMillis;
    private Span active = Span.NONE;

    record Stretch(Span active, long userMillis) {}

    void change(int by, long now) {
        if (users > 0) {
            userMillis += users * Math.max(0, now - changedAt);
            active = active.covering(new Span(changedAt, now));
        }
        users += by;
        changedAt = now;
    }

    int users() {
        return users;
    }

    Stretch take(long now) {
        change(0, now);
        Stretch taken = new Stretch(active, userMillis);
        active = Span.NONE;
        userMillis = 0;
        return taken;
    }
}
