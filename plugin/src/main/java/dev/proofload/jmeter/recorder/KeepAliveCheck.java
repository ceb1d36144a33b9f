package dev.proofload.jmeter.recorder;

import dev.proofload.run.generator.GeneratorSection;
import dev.proofload.run.recorder.Meters;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;

/** Looks at some of one user's HTTP replies to see whether the server closes its connections. */
final class KeepAliveCheck {
    private static final int FIRST = 8;
    private static final int THEN_EVERY = 64;

    private final Meters.Counter seen;
    private final Meters.Counter closing;
    private long samples;

    KeepAliveCheck(Meters meters) {
        this.seen = meters.counter(GeneratorSection.REPLIES_SEEN);
        this.closing = meters.counter(GeneratorSection.REPLIES_CLOSING);
    }

    void look(SampleResult result) {
        samples++;
        // Some results only make their headers when asked.
        String headers = samples <= FIRST || samples % THEN_EVERY == 0 ? result.getResponseHeaders() : "";
        if (!StringUtils.startsWith(headers, "HTTP/1.")) {
            return;
        }
        seen.increment();
        if (StringUtils.containsIgnoreCase(headers, "\nConnection: close")
                || (headers.startsWith("HTTP/1.0") && !StringUtils.containsIgnoreCase(headers, "keep-alive"))) {
            closing.increment();
        }
    }
}
