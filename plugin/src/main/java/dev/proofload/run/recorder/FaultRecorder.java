package dev.proofload.run.recorder;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.FaultData;
import dev.proofload.results.intervals.FaultEvent;
import dev.proofload.results.intervals.FaultWindow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A run's faults as they happen, and the errors that they may excuse. Safe for any thread. */
public final class FaultRecorder {
    /** Errors within this much of one another are kept as one entry. */
    private static final long GRAIN_MILLIS = 100;

    private final List<Consumer<FaultEvent>> listeners = new CopyOnWriteArrayList<>();
    private final List<FaultWindow> windows = new ArrayList<>();
    private final List<FaultEvent> events = new ArrayList<>();
    private final Map<Key, Long> errors = new HashMap<>();
    private final long clockOffsetMillis;
    private final Consumer<Finding> findings;
    private volatile boolean expected;

    private record Key(Role role, String label, ErrorKind kind, Span during) {}

    FaultRecorder(long clockOffsetMillis, Consumer<Finding> findings) {
        this.findings = findings;
        this.clockOffsetMillis = clockOffsetMillis;
    }

    /** Call before the load, in a run that has faults. */
    public void expect() {
        expected = true;
    }

    public boolean areExpected() {
        return expected;
    }

    /** Hears each event on the thread that records it, and so must not wait. */
    public void listen(Consumer<FaultEvent> listener) {
        listeners.add(listener);
    }

    /** The faults so far, in the order of their starts. An engine knows them too. */
    public synchronized List<FaultWindow> windows() {
        return List.copyOf(windows);
    }

    /** Counts an error of availability that has just been recorded. {@code since} is on this machine's clock. */
    public synchronized void unavailable(Role role, String label, ErrorKind kind, long since) {
        long from = (since + clockOffsetMillis) / GRAIN_MILLIS;
        long to = (System.currentTimeMillis() + clockOffsetMillis) / GRAIN_MILLIS + 1;
        errors.merge(new Key(role, label, kind, new Span(from * GRAIN_MILLIS, to * GRAIN_MILLIS)), 1L, Long::sum);
    }

    /** Whether a fault excuses a stream that was opened then, on this machine's clock, and has broken unseen. The verdict says so. */
    public boolean excusesStream(long opened) {
        boolean met = windows().stream().anyMatch(window -> window.end() >= opened + clockOffsetMillis);
        if (met) {
            findings.accept(Finding.note(
                    "fault-broke-streams",
                    "Streams that were open during a fault broke while no step was using them, which is excused."));
        }
        return met;
    }

    /** See {@link FaultWindow#anomalyCounter}. The operation's times are on this machine's clock. */
    public Optional<String> anomalyCounter(long sent, long answered, String kind) {
        return FaultWindow.anomalyCounter(
                windows(), new Span(sent + clockOffsetMillis, answered + clockOffsetMillis), kind);
    }

    synchronized void add(FaultEvent event) {
        events.add(event);
        if (event.kind() == FaultEvent.Kind.STARTED) {
            windows.add(new FaultWindow(event.name(), event.number(), event.atMillis(), FaultWindow.NEVER));
        } else {
            windows.replaceAll(window -> window.name().equals(event.name()) && window.number() == event.number()
                    ? new FaultWindow(window.name(), window.number(), window.start(), event.atMillis())
                    : window);
        }
    }

    void announce(FaultEvent event) {
        listeners.forEach(listener -> listener.accept(event));
    }

    synchronized FaultData take() {
        FaultData taken = new FaultData(
                List.copyOf(events),
                errors.entrySet().stream()
                        .map(some -> new FaultData.Unavailable(
                                some.getKey().role,
                                some.getKey().label,
                                some.getKey().kind,
                                some.getKey().during,
                                some.getValue()))
                        .toList());
        events.clear();
        errors.clear();
        return taken;
    }
}
