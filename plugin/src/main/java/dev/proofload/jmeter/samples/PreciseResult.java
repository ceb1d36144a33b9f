package dev.proofload.jmeter.samples;

import dev.proofload.results.ErrorKind;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** The result of one of our samplers. Beyond JMeter's, it has a duration in nanoseconds and knows why it failed. */
public class PreciseResult extends SampleResult implements Precise {
    private static final long serialVersionUID = 1L;

    private long startNanos;
    private long durationNanos;
    private @Nullable ErrorKind errorKind;
    private long leftOutNanos;
    private boolean background;

    public PreciseResult() {
        XmlResults.tag(getClass());
    }

    /** A successful result whose clock is running. */
    public static PreciseResult started(String label) {
        PreciseResult result = new PreciseResult();
        result.setSampleLabel(label);
        result.setSuccessful(true);
        result.setDataType(TEXT);
        result.setDataEncoding(StandardCharsets.UTF_8.name());
        result.sampleStart();
        return result;
    }

    @Override
    public void sampleStart() {
        super.sampleStart();
        startNanos = System.nanoTime();
    }

    /** Before the clock stops, takes out time that was not the user's. A transaction without timers leaves it out too. */
    public void leaveOut(long nanos) {
        leftOutNanos += nanos;
        setIdleTime(leftOutNanos / 1_000_000);
    }

    /** Stops the clock; a second call changes nothing. */
    @Override
    public void sampleEnd() {
        if (getEndTime() == 0) {
            durationNanos = System.nanoTime() - startNanos - leftOutNanos;
            super.sampleEnd();
        }
    }

    /** Stops the clock and fails the sample. The code is the protocol's own where it has one. */
    public PreciseResult fail(ErrorKind kind, String code, String message) {
        sampleEnd();
        errorKind = kind;
        setSuccessful(false);
        setResponseCode(code);
        setResponseMessage(message);
        return this;
    }

    @Override
    public void span(long nanos) {
        durationNanos = nanos;
        long now = currentTimeInMillis();
        setStartTime(now - nanos / 1_000_000);
        setEndTime(now);
    }

    @Override
    public long durationNanos() {
        return durationNanos;
    }

    @Override
    public Optional<ErrorKind> errorKind() {
        return Optional.ofNullable(errorKind);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        XmlResults.arrived(getClass());
    }

    public boolean isBackground() {
        return background;
    }

    void markBackground() {
        background = true;
    }
}
