package dev.proofload.invariants;

import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.stores.Outcome;
import dev.proofload.testing.WrittenHistory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One engine's history of one invariant, written down operation by operation. Times are milliseconds. */
final class ScriptedHistory {
    private static final long MILLI = 1_000_000;
    private static final long END = 1_000_000 * MILLI;

    private final InvariantRule rule;
    private final HistoryEvent.Header header;
    private final List<HistoryEvent.Timed> events = new ArrayList<>();
    private long operations;

    ScriptedHistory(InvariantRule rule) {
        this(rule, 0, 1);
    }

    ScriptedHistory(InvariantRule rule, int engine, int engines) {
        this.rule = rule;
        header = new HistoryEvent.Header(1, "run", engine, engines, 0);
    }

    /** An effect is written "verb key value", where a value of - is none. Each operation has a user of its own. */
    ScriptedHistory operation(long from, long to, Outcome outcome, String... effects) {
        return answered("", from, to, outcome, effects);
    }

    ScriptedHistory answered(String answer, long from, long to, Outcome outcome, String... effects) {
        List<KeyEffect> all = Stream.of(effects).map(this::effect).toList();
        List<KeyEffect> found = all.stream().filter(ScriptedHistory::isFound).toList();
        List<KeyEffect> announced = all.stream()
                .map(effect -> isFound(effect) ? new KeyEffect(rule.name(), effect.verb(), effect.key(), null) : effect)
                .toList();
        long id = operations++;
        events.add(new HistoryEvent.Began(id, from * MILLI, "user " + operations, "Step", announced));
        events.add(new HistoryEvent.Ended(id, to * MILLI, outcome, answer, 1, found));
        return this;
    }

    ScriptedHistory ok(long from, long to, String... effects) {
        return operation(from, to, Outcome.ACKNOWLEDGED, effects);
    }

    ScriptedHistory times(int count, Outcome outcome, String effect) {
        IntStream.range(0, count).forEach(number -> operation(number + 1, number + 3, outcome, effect));
        return this;
    }

    ScriptedHistory first(String key, String value) {
        return first(0, key, value);
    }

    ScriptedHistory first(long at, String key, String value) {
        events.add(new HistoryEvent.FirstReading(at * MILLI, new KeyReading(rule.name(), key, value, null)));
        return this;
    }

    ScriptedHistory last(String key, String value) {
        return last(new KeyReading(rule.name(), key, value, null));
    }

    ScriptedHistory last(KeyReading reading) {
        events.add(new HistoryEvent.FinalReading(END, END, reading));
        return this;
    }

    HistorySource source() {
        List<HistoryEvent> all = new ArrayList<>(List.of(header, new HistoryEvent.Declared(rule)));
        // A history numbers its operations in the order of their starts.
        List<Long> started = new ArrayList<>();
        events.sort(Comparator.comparingLong(HistoryEvent.Timed::time));
        for (HistoryEvent event : events) {
            if (event instanceof HistoryEvent.Began began) {
                all.add(new HistoryEvent.Began(
                        started.size(), began.time(), began.user(), began.step(), began.effects()));
                started.add(began.id());
            } else if (event instanceof HistoryEvent.Ended end) {
                all.add(new HistoryEvent.Ended(
                        started.lastIndexOf(end.id()), end.time(), end.outcome(), end.answer(), 1, end.found()));
            } else {
                all.add(event);
            }
        }
        all.add(new HistoryEvent.Finished(END));
        return WrittenHistory.source(all);
    }

    CheckedInvariant check(ScriptedHistory... others) {
        return WrittenHistory.check(Stream.concat(Stream.of(this), Stream.of(others))
                        .map(ScriptedHistory::source)
                        .toList())
                .get(0);
    }

    private KeyEffect effect(String text) {
        String[] words = text.split(" ");
        KeyEffect.Verb verb = KeyEffect.Verb.valueOf(words[0].toUpperCase(Locale.ROOT));
        return new KeyEffect(rule.name(), verb, words[1], words[2].equals("-") ? null : words[2]);
    }

    private static boolean isFound(KeyEffect effect) {
        return effect.verb() == KeyEffect.Verb.CLAIM || effect.verb() == KeyEffect.Verb.READ;
    }
}
