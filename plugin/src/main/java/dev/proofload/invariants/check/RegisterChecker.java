package dev.proofload.invariants.check;

import dev.proofload.invariants.check.KnownWrites.Known;
import dev.proofload.invariants.check.RegisterWrites.Origin;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText.Digest;
import dev.proofload.stores.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * No read is stale or unwritten. Written values are unique, so each read names its write: the first pass lists the writes,
 * and the second judges the reads. Only times of one engine are ever compared, and equal times count as overlapping. If A
 * ends at 5, and B runs from 5 to 6, a read of A that begins at 7 is allowed, since B may have come first.
 */
final class RegisterChecker implements InvariantChecker {
    private final CheckContext context;
    private final RegisterWrites writes;
    private final KnownWrites known;
    private final RegisterAnomalies anomalies;
    private final Map<OpenRead, List<Known>> knownAtStart = new HashMap<>();
    private final FirstOfMany ambiguous = new FirstOfMany();
    private boolean judging;
    private boolean written;

    private record OpenRead(long operation, Digest key) {}

    RegisterChecker(CheckContext context) {
        this.context = context;
        writes = new RegisterWrites(context.budget);
        known = new KnownWrites(context, writes);
        anomalies = new RegisterAnomalies(context, writes);
    }

    @Override
    public void first(KeyReading reading) {
        String value = reading.value();
        if (!judging && value != null) {
            writes.addFirstValue(context.digests.ofValue(context.digests.ofKey(reading.key()), value));
        }
    }

    @Override
    public void began(RecordedOperation operation) {
        for (KeyEffect effect : operation.effects()) {
            if (judging && is(KeyEffect.Verb.READ, effect)) {
                Digest key = context.digests.ofKey(effect.key());
                knownAtStart.put(new OpenRead(operation.id(), key), known.before(operation, key));
            }
        }
    }

    @Override
    public void ended(RecordedOperation operation) {
        for (KeyEffect effect : operation.found()) {
            if (judging && is(KeyEffect.Verb.READ, effect)) {
                judge(operation, effect);
            }
        }
        boolean acknowledged = operation.outcome() == Outcome.ACKNOWLEDGED;
        for (KeyEffect effect : operation.effects()) {
            String value = effect.value();
            if (is(KeyEffect.Verb.WRITE, effect) && value != null) {
                Digest key = context.digests.ofKey(effect.key());
                if (!judging) {
                    writes.add(context.digests.ofValue(key, value), operation);
                    written |= acknowledged;
                } else if (acknowledged) {
                    int write = find(key, value);
                    if (writes.origin(write) == Origin.ACKNOWLEDGED) {
                        known.learn(key, write, operation);
                    }
                }
            } else if (judging && is(KeyEffect.Verb.READ, effect)) {
                knownAtStart.remove(new OpenRead(operation.id(), context.digests.ofKey(effect.key())));
            }
        }
    }

    @Override
    public void last(KeyReading reading, RecordedOperation asRead) {
        if (reading.problem() == null) {
            began(asRead);
            ended(asRead);
        }
    }

    @Override
    public boolean conclude() {
        if (!judging) {
            judging = true;
            return false;
        }
        ambiguous
                .sentence("read", "found a value that was written more than once, and could not be judged")
                .ifPresent(doubt -> context.doubts.add(doubt + " Write a new value each time, such as ${writeValue}."));
        if (context.checked > 0) {
            context.measured(InvariantFigure.STALE_READS, InvariantFigure.UNWRITTEN_READS);
        } else if (ambiguous.isEmpty()) {
            context.doubts.add("No read was acknowledged. Give a step the effect read, or the invariant a reader.");
        }
        if (!written) {
            context.doubts.add("No write was acknowledged, so no read could be stale.");
        }
        return true;
    }

    private void judge(RecordedOperation read, KeyEffect found) {
        Digest key = context.digests.ofKey(found.key());
        List<Known> newer = knownAtStart.get(new OpenRead(read.id(), key));
        int write = find(key, found.value());
        Origin origin = writes.origin(write);
        if (origin == Origin.REPEATED) {
            ambiguous.add(() -> StoryWords.value(found.value()));
            return;
        }
        // What is missing of one engine's history may hold the write of any value that another engine read.
        if (newer == null
                || (found.value() != null
                        && context.histories().engines() > 1
                        && !context.histories().areWhole()
                        && (write == DigestTable.NONE || origin == Origin.REFUSED))) {
            return;
        }
        context.checked++;
        boolean ofThisRun = origin != Origin.BEFORE_THE_RUN;
        if (origin == Origin.REFUSED
                || (ofThisRun && writes.engine(write) == read.engine() && read.ended() < writes.began(write))) {
            anomalies.unwritten(read, found, write);
            return;
        }
        for (Known other : newer) {
            if (!ofThisRun || isOverwritten(write, other.write())) {
                anomalies.stale(read, found, ofThisRun ? write : DigestTable.NONE, other);
                break;
            }
        }
        if (ofThisRun && !read.isFinalReading()) {
            known.learn(key, write, read);
        }
    }

    /** An unknown write never ends: it may take effect long after its user gave up. */
    private boolean isOverwritten(int write, int by) {
        return writes.origin(write) == Origin.ACKNOWLEDGED
                && writes.engine(write) == writes.engine(by)
                && writes.began(by) > writes.ended(write);
    }

    private int find(Digest key, @Nullable String value) {
        return value == null ? DigestTable.NONE : writes.find(context.digests.ofValue(key, value));
    }

    private boolean is(KeyEffect.Verb verb, KeyEffect effect) {
        return effect.verb() == verb && context.isMine(effect.invariant());
    }
}
