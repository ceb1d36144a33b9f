package dev.proofload.invariants.check;

import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText.Digest;
import dev.proofload.results.sections.Block.Tone;
import dev.proofload.stores.Outcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A story whose operations are still known only by their ids, since a checker keeps no more of them. A further pass finds
 * them, and the few that ended just before and after the first one named. For one thread.
 */
final class StoryDraft {
    private static final int NEIGHBOURS_EACH_SIDE = 2;
    private static final int LONGEST_LINE = 300;

    /** As JSON, it still fits into an example of a measure. */
    private static final int LONGEST_TEXT = 1700;

    private final CheckContext context;
    private final InvariantFigure figure;
    private final @Nullable String key;
    private final @Nullable Digest keyDigest;
    private final Map<Long, Tone> tones = new HashMap<>();
    private final Map<Long, RecordedOperation> named = new HashMap<>();
    private final Deque<RecordedOperation> before = new ArrayDeque<>();
    private final List<RecordedOperation> after = new ArrayList<>();
    private long central = -1;
    private Function<LongFunction<RecordedOperation>, String> text = operations -> "";

    StoryDraft(CheckContext context, InvariantFigure figure, @Nullable String key) {
        this.context = context;
        this.figure = figure;
        this.key = key;
        keyDigest = key == null ? null : context.digests.ofKey(key);
    }

    InvariantFigure figure() {
        return figure;
    }

    void name(long operation, Tone tone) {
        central = tones.isEmpty() ? operation : central;
        tones.putIfAbsent(operation, tone);
    }

    /** The function is given the named operations by their ids. */
    void tell(Function<LongFunction<RecordedOperation>, String> told) {
        text = told;
    }

    void offer(RecordedOperation operation) {
        if (tones.containsKey(operation.id())) {
            named.put(operation.id(), operation);
        } else if (after.size() < NEIGHBOURS_EACH_SIDE && isNeighbour(operation)) {
            if (named.containsKey(central)) {
                after.add(operation);
            } else {
                before.addLast(operation);
                if (before.size() > NEIGHBOURS_EACH_SIDE) {
                    before.removeFirst();
                }
            }
        }
    }

    boolean isComplete() {
        return tones.isEmpty() || (named.size() == tones.size() && after.size() == NEIGHBOURS_EACH_SIDE);
    }

    Story story() {
        List<RecordedOperation> shown = Stream.of(named.values(), before, after)
                .flatMap(operations -> operations.stream())
                .sorted(Comparator.comparingLong(operation -> calendar(operation, operation.began())))
                .toList();
        long from = shown.isEmpty() ? 0 : calendar(shown.get(0), shown.get(0).began());
        boolean severalClocks =
                shown.stream().map(RecordedOperation::engine).distinct().count() > 1;
        return new Story(
                figure,
                key == null ? "" : StoryWords.brief(key),
                StringUtils.abbreviate(
                                StringUtils.capitalize(text.apply(id -> Objects.requireNonNull(named.get(id)))),
                                LONGEST_TEXT)
                        + (severalClocks ? " The times below are from several engines, and agree only roughly." : ""),
                from / 1_000_000,
                shown.stream().map(operation -> line(operation, from)).toList());
    }

    private boolean isNeighbour(RecordedOperation operation) {
        if (central < 0 || operation.engine() != RecordedOperation.engineOf(central) || operation.isFinalReading()) {
            return false;
        }
        for (KeyEffect effect : operation.effects()) {
            if (context.isMine(effect.invariant()) && isOnTheKey(effect)) {
                return true;
            }
        }
        return false;
    }

    private boolean isOnTheKey(KeyEffect effect) {
        return keyDigest == null || keyDigest.equals(context.digests.ofKey(effect.key()));
    }

    private long calendar(RecordedOperation operation, long time) {
        return context.histories().calendarNanos(operation.engine(), time);
    }

    private Story.Line line(RecordedOperation operation, long from) {
        boolean ended = operation.ended() != RecordedOperation.NEVER;
        String outcome = !ended
                ? "no end"
                : operation.outcome()
                        + (operation.answer().isEmpty() ? "" : " (" + StoryWords.brief(operation.answer()) + ")")
                        + (operation.attempts() > 1 ? ", sent " + operation.attempts() + " times" : "");
        return new Story.Line(
                StoryWords.brief(operation.user()),
                (calendar(operation, operation.began()) - from) / 1e6,
                ended ? (calendar(operation, operation.ended()) - from) / 1e6 : Double.NaN,
                StoryWords.brief(operation.step()) + ": " + StringUtils.abbreviate(effects(operation), LONGEST_LINE)
                        + (operation.isFinalReading() ? "" : ", " + outcome),
                tones.getOrDefault(operation.id(), operation.outcome() == Outcome.UNKNOWN ? Tone.DOUBTFUL : Tone.PLAIN),
                tones.containsKey(operation.id()));
    }

    private String effects(RecordedOperation operation) {
        List<KeyEffect> found = mine(operation.found());
        List<KeyEffect> announced = mine(operation.effects());
        boolean withKey = !announced.stream().allMatch(this::isOnTheKey) || key == null;
        return Stream.concat(
                        announced.stream()
                                .filter(effect -> effect.value() != null
                                        || found.stream().noneMatch(other -> other.verb() == effect.verb()))
                                .map(effect -> StoryWords.effect(effect, withKey, false)),
                        found.stream().map(effect -> StoryWords.effect(effect, withKey, true)))
                .collect(Collectors.joining(" and "));
    }

    private List<KeyEffect> mine(List<KeyEffect> effects) {
        return effects.stream()
                .filter(effect -> context.isMine(effect.invariant()))
                .toList();
    }
}
