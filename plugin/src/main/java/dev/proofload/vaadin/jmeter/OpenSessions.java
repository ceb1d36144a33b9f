package dev.proofload.vaadin.jmeter;

import dev.proofload.run.Run;
import dev.proofload.run.recorder.Meters;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the users who have a page of the app open, and so hold a session on its server. Safe for any thread. */
final class OpenSessions {
    private final AtomicInteger open = new AtomicInteger();

    private OpenSessions(Meters meters) {
        meters.poll(() -> meters.gauge("vaadin.sessions", open.get()));
    }

    static OpenSessions of(Run run) {
        return run.resource(OpenSessions.class, "", () -> new OpenSessions(run.meters()));
    }

    void change(int by) {
        open.addAndGet(by);
    }
}
