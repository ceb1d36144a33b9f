package dev.proofload.invariants;

import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.RecordedOperation;
import dev.proofload.invariants.history.StoredText;
import dev.proofload.stores.Outcome;
import dev.proofload.testing.SimulatedRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The register's rule word for word, by comparing each read with every write and every other read. */
final class RegisterRule {
    private final List<Access> writes = new ArrayList<>();
    private final List<Access> reads = new ArrayList<>();
    private StoredText texts;
    private long staleAfter;

    private record Access(RecordedOperation by, Object key, Object value) {
        boolean isOf(Access write) {
            return key.equals(write.key) && value.equals(write.value);
        }
    }

    RegisterRule(List<List<HistoryEvent>> engines) {
        for (int engine = 0; engine < engines.size(); engine++) {
            Map<Long, RecordedOperation> operations = new HashMap<>();
            for (HistoryEvent event : engines.get(engine)) {
                if (event instanceof HistoryEvent.Header header) {
                    texts = new StoredText(header.run());
                } else if (event instanceof HistoryEvent.Declared declared
                        && declared.rule().kind() == InvariantKind.REGISTER) {
                    staleAfter = declared.rule().staleAfter().toNanos();
                } else if (event instanceof HistoryEvent.Began began) {
                    operations.put(began.id(), RecordedOperation.of(engine, began));
                } else if (event instanceof HistoryEvent.Ended ended) {
                    operations.put(ended.id(), operations.get(ended.id()).with(ended));
                } else if (event instanceof HistoryEvent.FinalReading last) {
                    operations.put(-1L - operations.size(), RecordedOperation.of(engine, operations.size(), last));
                }
            }
            for (RecordedOperation operation : operations.values()) {
                add(writes, KeyEffect.Verb.WRITE, operation, operation.effects());
                add(reads, KeyEffect.Verb.READ, operation, operation.found());
            }
        }
    }

    List<Long> staleAndUnwritten() {
        return List.of(
                reads.stream()
                        .filter(read -> !isUnwritten(read) && isStale(read))
                        .count(),
                reads.stream().filter(this::isUnwritten).count());
    }

    private boolean isUnwritten(Access read) {
        return writeOf(read)
                .filter(write -> write.outcome() == Outcome.REFUSED
                        || (write.engine() == read.by.engine() && read.by.ended() < write.began()))
                .isPresent();
    }

    private boolean isStale(Access read) {
        Optional<RecordedOperation> own = writeOf(read);
        return writes.stream()
                .filter(other -> other.key.equals(read.key))
                .filter(other -> own.isEmpty()
                        || (own.get().outcome() == Outcome.ACKNOWLEDGED
                                && own.get().engine() == other.by.engine()
                                && other.by.began() > own.get().ended()))
                .anyMatch(other -> (other.by.outcome() == Outcome.ACKNOWLEDGED && endedLongBefore(other, read))
                        || reads.stream()
                                .anyMatch(
                                        seen -> seen.isOf(other) && !isUnwritten(seen) && endedLongBefore(seen, read)));
    }

    private boolean endedLongBefore(Access earlier, Access read) {
        return earlier.by.engine() == read.by.engine() && read.by.began() - earlier.by.ended() > staleAfter;
    }

    private Optional<RecordedOperation> writeOf(Access read) {
        return writes.stream().filter(read::isOf).map(Access::by).findFirst();
    }

    private void add(List<Access> to, KeyEffect.Verb verb, RecordedOperation operation, List<KeyEffect> effects) {
        effects.stream()
                .filter(effect -> effect.verb() == verb && effect.invariant().equals(SimulatedRun.MEMO))
                .forEach(effect -> to.add(new Access(
                        operation,
                        texts.digest(effect.key()),
                        effect.value() == null ? "" : texts.digest(effect.value()))));
    }
}
