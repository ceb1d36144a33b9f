package dev.proofload.results;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/** The samples of one label, successes apart from failures. Mergeable; not safe for several threads. */
public final class Outcomes {
    private final Distribution ok = new Distribution();
    private final Distribution failed = new Distribution();
    private final Map<ErrorKind, Failures> failures = new EnumMap<>(ErrorKind.class);
    private long receivedBytes;
    private long sentBytes;

    public void succeeded(long micros) {
        ok.record(micros);
    }

    /** The example is asked for only when it is the first of its kind. */
    public void failed(long micros, ErrorKind kind, Supplier<Example> example) {
        failed.record(micros);
        Failures before = failures.get(kind);
        failures.put(
                kind,
                before == null ? new Failures(1, example.get()) : new Failures(before.count() + 1, before.first()));
    }

    public void transferred(long received, long sent) {
        receivedBytes += received;
        sentBytes += sent;
    }

    public void add(Outcomes other) {
        ok.add(other.ok);
        failed.add(other.failed);
        other.failures.forEach((kind, more) -> failures.merge(kind, more, Failures::plus));
        transferred(other.receivedBytes, other.sentBytes);
    }

    public long count() {
        return ok.count() + failed.count();
    }

    public long errors() {
        return failed.count();
    }

    public Distribution ok() {
        return ok;
    }

    public Distribution failed() {
        return failed;
    }

    /** A copy that holds successes and failures together. */
    public Distribution all() {
        Distribution all = new Distribution();
        all.add(ok);
        all.add(failed);
        return all;
    }

    public Map<ErrorKind, Failures> failures() {
        return Collections.unmodifiableMap(failures);
    }

    public long receivedBytes() {
        return receivedBytes;
    }

    public long sentBytes() {
        return sentBytes;
    }
}
