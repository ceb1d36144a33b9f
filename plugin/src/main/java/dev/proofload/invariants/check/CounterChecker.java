package dev.proofload.invariants.check;

import com.google.common.collect.Iterables;
import dev.proofload.invariants.history.Amounts;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText.Digest;
import dev.proofload.results.Span;
import dev.proofload.results.sections.Block.Tone;
import dev.proofload.stores.Outcome;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Each key ends at its first value plus its acknowledged changes, give or take the unknown ones. The sum over all keys is
 * held likewise, with each operation's changes taken as one: a transfer adds 0 to it whatever its outcome. It needs no clock.
 */
final class CounterChecker implements InvariantChecker {
    private static final int BYTES_PER_KEY = 900;

    private final CheckContext context;
    private final Map<Digest, Key> keys = new LinkedHashMap<>();
    private final PossibleRange sum = new PossibleRange();

    /** The first operation on several keys that was not acknowledged, which is where half of one tends to be left. */
    private @Nullable RecordedOperation firstBrokenOff;

    private static final class Key {
        private final String name;
        private final PossibleRange range = new PossibleRange();
        private final CounterSuspects suspects = new CounterSuspects();
        private @Nullable BigDecimal first;
        private @Nullable BigDecimal last;
        private boolean unreadable;
        /** It may have had a change whose amount nobody knows. */
        private boolean unbounded;

        Key(String name) {
            this.name = name;
        }
    }

    CounterChecker(CheckContext context) {
        this.context = context;
    }

    @Override
    public void first(KeyReading reading) {
        key(reading.key()).first = amount(reading);
    }

    @Override
    public void last(KeyReading reading, RecordedOperation asRead) {
        key(reading.key()).last = amount(reading);
    }

    @Override
    public void ended(RecordedOperation operation) {
        BigDecimal net = BigDecimal.ZERO;
        int changes = 0;
        Span span = context.span(operation);
        // An amount that the reply gives is missing at the start, and among what was found at the end.
        for (KeyEffect effect : Iterables.concat(operation.effects(), operation.found())) {
            if (!context.isMine(effect.invariant())) {
                continue;
            }
            Key key = key(effect.key());
            String amount = effect.value();
            if (amount != null) {
                BigDecimal change = Amounts.parse(amount);
                key.range.add(operation.outcome(), change);
                key.suspects.add(operation, span, change);
                net = net.add(change);
                changes++;
            } else if (operation.outcome() != Outcome.REFUSED) {
                key.unbounded |= Collections.frequency(operation.effects(), effect) > amountsFound(operation, effect);
            }
        }
        sum.add(operation.outcome(), net);
        if (changes > 1
                && operation.outcome() != Outcome.ACKNOWLEDGED
                && (firstBrokenOff == null
                        || (firstBrokenOff.outcome() == Outcome.REFUSED && operation.outcome() == Outcome.UNKNOWN))) {
            firstBrokenOff = operation;
        }
    }

    @Override
    public boolean conclude() {
        if (!context.histories().areWhole()) {
            return true;
        }
        FirstOfMany unread = new FirstOfMany();
        FirstOfMany unbounded = new FirstOfMany();
        BigDecimal firstSum = BigDecimal.ZERO;
        BigDecimal lastSum = BigDecimal.ZERO;
        boolean allJudged = true;
        for (Key key : keys.values()) {
            BigDecimal first = key.first;
            BigDecimal last = key.last;
            if (key.unbounded) {
                allJudged = false;
                unbounded.add(() -> StoryWords.key(key.name));
            } else if (first != null && last != null) {
                judge(key, first, last);
                firstSum = firstSum.add(first);
                lastSum = lastSum.add(last);
            } else if (key.unreadable || key.range.hasChanges() || first != null || last != null) {
                allJudged = false;
                if (!key.unreadable) {
                    unread.add(() -> StoryWords.key(key.name));
                }
            }
        }
        unread.sentence("key", "lacked a reading before or after the load")
                .ifPresent(doubt -> context.doubts.add(doubt + " List every key that a step changes in its keys."));
        unbounded
                .sentence("key", "had a change whose amount no reply told")
                .ifPresent(doubt -> context.doubts.add(doubt + " Give the amount before the request is sent."));
        if (context.checked > 0) {
            context.measured(InvariantFigure.KEYS_WRONG, InvariantFigure.OFF, InvariantFigure.BELOW_MIN);
            if (!context.rule.conserved()) {
                context.measured(InvariantFigure.SUM_DRIFT);
            } else if (allJudged) {
                judgeSum(firstSum, lastSum);
            }
        }
        return true;
    }

    private static long amountsFound(RecordedOperation operation, KeyEffect asked) {
        return operation.found().stream()
                .filter(found -> found.invariant().equals(asked.invariant())
                        && found.key().equals(asked.key()))
                .count();
    }

    private void judge(Key key, BigDecimal first, BigDecimal last) {
        context.checked++;
        String subject = StringUtils.capitalize(StoryWords.key(key.name));
        BigDecimal excess = key.range.excess(first, last);
        if (excess.signum() != 0) {
            context.count(InvariantFigure.KEYS_WRONG, BigDecimal.ONE);
            context.count(InvariantFigure.OFF, excess.abs());
            context.blame(InvariantFigure.KEYS_WRONG, key.suspects.when(excess));
            if (context.wantsStory(InvariantFigure.KEYS_WRONG)) {
                StoryDraft story = context.story(InvariantFigure.KEYS_WRONG, key.name);
                String text = subject + key.range.told(first, last, "change") + key.suspects.tell(story, excess);
                story.tell(operations -> text);
            }
        }
        // A key that was below its min already is not the run's doing, unless it fell further.
        BigDecimal min = context.rule.min().orElse(last);
        if (last.compareTo(min.min(first)) < 0) {
            context.count(InvariantFigure.BELOW_MIN, BigDecimal.ONE);
            context.blame(InvariantFigure.BELOW_MIN, key.suspects.whenLatest());
            if (context.wantsStory(InvariantFigure.BELOW_MIN)) {
                StoryDraft story = context.story(InvariantFigure.BELOW_MIN, key.name);
                boolean changed = key.suspects.latest() >= 0;
                if (changed) {
                    story.name(key.suspects.latest(), Tone.BAD);
                }
                String text = subject + " may not go below " + StoryWords.amount(min) + ". It began at "
                        + StoryWords.amount(first) + " and ended at " + StoryWords.amount(last)
                        + ", so the target applied changes that it had to refuse."
                        + (changed ? " The last that it acknowledged is below." : "");
                story.tell(operations -> text);
            }
        }
    }

    private void judgeSum(BigDecimal first, BigDecimal last) {
        BigDecimal excess = sum.excess(first, last);
        context.count(InvariantFigure.SUM_DRIFT, excess.abs());
        if (excess.signum() != 0) {
            StoryDraft story = context.story(InvariantFigure.SUM_DRIFT, null);
            if (firstBrokenOff != null) {
                story.name(firstBrokenOff.id(), Tone.DOUBTFUL);
            }
            String text = "The sum over all keys" + sum.told(first, last, "operation")
                    + " An operation may have been applied to only some of its keys."
                    + (firstBrokenOff == null
                            ? ""
                            : " The first on several keys that was " + firstBrokenOff.outcome() + " is below.");
            story.tell(operations -> text);
        }
    }

    private @Nullable BigDecimal amount(KeyReading reading) {
        key(reading.key()).unreadable |= reading.problem() != null;
        String value = reading.value();
        return value == null || reading.problem() != null ? null : Amounts.parse(value);
    }

    private Key key(String name) {
        return keys.computeIfAbsent(context.digests.ofKey(name), absent -> {
            context.budget.take(BYTES_PER_KEY);
            return new Key(name);
        });
    }
}
