package dev.proofload.invariants.check;

import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistoryReader;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.OutcomeCounts;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.results.Span;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The histories of one run's engines. It joins each operation's start and end, and hands them to checkers. For one thread. */
final class Histories {
    private static final int EVENTS_BETWEEN_LOOKS = 1000;

    private final SortedMap<Integer, OfEngine> engines = new TreeMap<>();
    private final Map<String, InvariantRule> rules = new HashMap<>();
    private final Set<Integer> finished = new HashSet<>();

    private record OfEngine(HistoryEvent.Header header, HistorySource source) {}

    Histories(List<HistorySource> sources) throws IOException {
        for (HistorySource source : sources) {
            try (HistoryReader reader = source.open()) {
                HistoryEvent.Header header = reader.header();
                if (header != null
                        && (engines.put(header.engine(), new OfEngine(header, source)) != null
                                || engines.values().stream()
                                        .anyMatch(other -> !other.header().run().equals(header.run())))) {
                    throw reader.damaged("the folder also holds a history of another run, or of the same engine");
                }
            }
        }
    }

    String run() {
        return header(engines.firstKey()).run();
    }

    /** How many engines the run had, whether or not their histories are here. */
    int engines() {
        return header(engines.firstKey()).engines();
    }

    /** Whether every engine's history is here, up to its end. Known after the first pass. */
    boolean areWhole() {
        return finished.size() == engines();
    }

    /** In nanoseconds by the controller's calendar. This is for showing a time, and never for judging. */
    long calendarNanos(int engine, long time) {
        return header(engine).startedAtMillis() * 1_000_000 + time;
    }

    Span span(int engine, long began, long ended) {
        return new Span(
                calendarNanos(engine, began) / 1_000_000,
                calendarNanos(engine, ended == RecordedOperation.NEVER ? began : ended) / 1_000_000);
    }

    /** Makes one pass. The function gives an invariant's checker when it is first declared, or null to leave it out. */
    void replay(Function<InvariantRule, @Nullable InvariantChecker> checkerOf) throws IOException {
        Map<String, InvariantChecker> checkers = new HashMap<>();
        for (OfEngine engine : engines.values()) {
            try (HistoryReader reader = engine.source().open()) {
                try {
                    new Pass(engine.header().engine(), checkers, checkerOf).read(reader);
                } catch (BadInputException e) {
                    throw reader.damaged(String.valueOf(e.getMessage()));
                }
            }
        }
    }

    private HistoryEvent.Header header(int engine) {
        return Objects.requireNonNull(engines.get(engine)).header();
    }

    private final class Pass {
        private final int engine;
        private final Map<String, InvariantChecker> checkers;
        private final Function<InvariantRule, @Nullable InvariantChecker> checkerOf;
        private final Map<Long, RecordedOperation> open = new LinkedHashMap<>();
        private long latestBegun = -1;
        private long finalReadings;

        Pass(
                int engine,
                Map<String, InvariantChecker> checkers,
                Function<InvariantRule, @Nullable InvariantChecker> checkerOf) {
            this.engine = engine;
            this.checkers = checkers;
            this.checkerOf = checkerOf;
        }

        void read(HistoryReader reader) throws IOException {
            reader.header();
            long events = 0;
            for (HistoryEvent event = reader.next(); event != null; event = reader.next()) {
                follow(event);
                if (++events % EVENTS_BETWEEN_LOOKS == 0
                        && !checkers.isEmpty()
                        && checkers.values().stream().allMatch(InvariantChecker::hasSeenEnough)) {
                    return;
                }
            }
            open.values().forEach(operation -> tell(operation, checker -> checker.ended(operation)));
        }

        private void follow(HistoryEvent event) {
            if (event instanceof HistoryEvent.Began began) {
                began.effects().forEach(this::requireDeclared);
                RecordedOperation operation = RecordedOperation.of(engine, began);
                if (began.id() <= latestBegun || began.id() >= RecordedOperation.MOST) {
                    throw new BadInputException(
                            "operation " + began.id() + " cannot begin after operation " + latestBegun);
                }
                latestBegun = began.id();
                open.put(began.id(), operation);
                tell(operation, checker -> checker.began(operation));
            } else if (event instanceof HistoryEvent.Ended ended) {
                ended.found().forEach(this::requireDeclared);
                RecordedOperation started = open.remove(ended.id());
                if (started == null) {
                    throw new BadInputException("operation " + ended.id() + " ends, and has not begun");
                }
                RecordedOperation operation = started.with(ended);
                tell(operation, checker -> checker.ended(operation));
            } else if (event instanceof HistoryEvent.FirstReading first) {
                tell(first.reading().invariant(), checker -> checker.first(first.reading()));
            } else if (event instanceof HistoryEvent.FinalReading last) {
                RecordedOperation asRead = RecordedOperation.of(engine, finalReadings++, last);
                tell(last.reading().invariant(), checker -> checker.last(last.reading(), asRead));
            } else if (event instanceof HistoryEvent.Declared declared) {
                InvariantRule rule = declared.rule();
                rules.putIfAbsent(rule.name(), rule);
                checkers.computeIfAbsent(rule.name(), name -> checkerOf.apply(rule));
            } else if (event instanceof HistoryEvent.Finished) {
                finished.add(engine);
            } else {
                throw new BadInputException("a history has only one header");
            }
        }

        private void requireDeclared(KeyEffect effect) {
            InvariantRule rule = rules.get(effect.invariant());
            if (rule == null || rule.kind() != effect.verb().kind()) {
                throw new BadInputException(
                        "no " + effect.verb().kind() + " \"" + effect.invariant() + "\" has been declared");
            }
        }

        private void tell(RecordedOperation operation, Consumer<InvariantChecker> event) {
            OutcomeCounts.forEachInvariant(operation.effects(), invariant -> tell(invariant, event));
        }

        private void tell(String invariant, Consumer<InvariantChecker> event) {
            InvariantChecker checker = checkers.get(invariant);
            if (checker != null) {
                event.accept(checker);
            }
        }
    }
}
