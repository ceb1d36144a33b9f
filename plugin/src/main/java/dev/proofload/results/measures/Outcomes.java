package dev.proofload.results.measures;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Example;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** The samples of one label, successes apart from failures. Mergeable; not safe for several threads. */
public final class Outcomes {
    private final Distribution ok = new Distribution();
    private Distribution failed = new Distribution();
    private final Map<ErrorKind, Failures> failures = new EnumMap<>(ErrorKind.class);

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    private final Map<ErrorKind, FailedExchange> exchanges = new EnumMap<>(ErrorKind.class);

    private long receivedBytes;
    private long sentBytes;
    private @Nullable Reported reported;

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

    /** Only the earliest of a kind is kept. */
    public void illustrate(ErrorKind kind, FailedExchange exchange) {
        exchanges.merge(kind, exchange, ObjectUtils::min);
    }

    public Optional<FailedExchange> exchange(ErrorKind kind) {
        return Optional.ofNullable(exchanges.get(kind));
    }

    /** Adds samples of which only another tool's summary is known. */
    public void summarised(Reported figures, long errors, ErrorKind kind, Example example) {
        ok.countUnknown(figures.count() - errors);
        failed.countUnknown(errors);
        if (errors > 0) {
            failures.merge(kind, new Failures(errors, example), Failures::plus);
        }
        merge(figures);
    }

    public boolean isSummarised() {
        return reported != null;
    }

    public void transferred(long received, long sent) {
        receivedBytes += received;
        sentBytes += sent;
    }

    public void add(Outcomes other) {
        ok.add(other.ok);
        addFailures(other);
        other.exchanges.forEach(this::illustrate);
        transferred(other.receivedBytes, other.sentBytes);
        if (other.reported != null) {
            merge(other.reported);
        }
    }

    public void addFailures(Outcomes other) {
        failed.add(other.failed);
        other.failures.forEach((kind, more) -> failures.merge(kind, more, Failures::plus));
    }

    /** Takes out some failures. The times of those that are left are then unknown. */
    void forget(ErrorKind kind, long count) {
        failures.computeIfPresent(
                kind, (same, all) -> all.count() > count ? new Failures(all.count() - count, all.first()) : null);
        failed = new Distribution();
        failed.countUnknown(errors(any -> true));
    }

    public long count() {
        return ok.count() + failed.count();
    }

    public long errors() {
        return failed.count();
    }

    public long errors(Predicate<ErrorKind> kinds) {
        long errors = 0;
        for (Map.Entry<ErrorKind, Failures> kind : failures.entrySet()) {
            errors += kinds.test(kind.getKey()) ? kind.getValue().count() : 0;
        }
        return errors;
    }

    public Distribution ok() {
        return isSummarised() && errors() == 0 ? all() : ok;
    }

    public Distribution failed() {
        return failed;
    }

    /** A copy that holds successes and failures together. */
    public Distribution all() {
        Distribution all = new Distribution();
        all.add(ok);
        all.add(failed);
        if (reported != null) {
            long known = count() - reported.count();
            all.describeAs(known == 0 ? reported : reported.plus(Reported.ofMean(known, all.sum() / known)));
        }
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

    void pack() {
        ok.pack();
        failed.pack();
    }

    private void merge(Reported more) {
        reported = reported == null ? more : reported.plus(more);
    }
}
