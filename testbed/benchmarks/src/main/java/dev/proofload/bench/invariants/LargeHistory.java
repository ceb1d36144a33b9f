package dev.proofload.bench.invariants;

import dev.proofload.bench.Heap;
import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.check.HistoryCheck;
import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.HistoryWriter;
import dev.proofload.invariants.history.InvariantKind;
import dev.proofload.invariants.history.InvariantRule;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.history.KeyReading;
import dev.proofload.stores.Outcome;
import dev.proofload.system.harness.Product;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** A history on disk that ends with one lost write, so that its check has to make all three passes to the end. */
final class LargeHistory implements Closeable {
    private static final int KEYS = 100;
    private static final int AT_ONCE = 20;
    private static final long FIRST_VALUE = 100_000_000_000_000L;

    private final Path file = Product.scratch("history").resolve(HistorySource.FILE);
    private final int operations;
    private long time;

    private record Made(List<KeyEffect> effects, List<KeyEffect> found) {}

    private LargeHistory(int operations, IntFunction<Made> operation) throws IOException {
        this.operations = operations;
        try (HistoryWriter out = new HistoryWriter(Files.newOutputStream(file))) {
            out.write(new HistoryEvent.Header(HistoryWriter.FORMAT, "bench", 0, 1, 0));
            out.write(new HistoryEvent.Declared(InvariantRule.of("memo", InvariantKind.REGISTER)));
            out.write(new HistoryEvent.Declared(InvariantRule.of("accounts", InvariantKind.COUNTER)));
            out.write(new HistoryEvent.Declared(InvariantRule.of("receipts", InvariantKind.UNIQUE)));
            for (int key = 0; key < KEYS; key++) {
                out.write(new HistoryEvent.FirstReading(time++, balance(key)));
            }
            for (int id = 0; id < operations + AT_ONCE; id++) {
                time += 25_000;
                if (id < operations) {
                    out.write(new HistoryEvent.Began(
                            id,
                            time,
                            "user " + id % AT_ONCE,
                            "Step",
                            operation.apply(id).effects()));
                }
                if (id >= AT_ONCE) {
                    List<KeyEffect> found = operation.apply(id - AT_ONCE).found();
                    out.write(new HistoryEvent.Ended(id - AT_ONCE, time, Outcome.ACKNOWLEDGED, "200", 1, found));
                }
            }
            for (int key = 0; key < KEYS; key++) {
                out.write(new HistoryEvent.FinalReading(++time, time, balance(key)));
            }
            out.write(new HistoryEvent.FinalReading(++time, time, KeyReading.ofRegister("memo", "0", null)));
            out.write(new HistoryEvent.Finished(time));
        }
    }

    /** Half are transfers that claim a receipt, a quarter are writes, and a quarter read the write before them. */
    static LargeHistory mixed(int operations) throws IOException {
        return new LargeHistory(operations, id -> {
            String key = Integer.toString(id / 4 % KEYS);
            String next = Integer.toString((id / 4 + 1) % KEYS);
            BigDecimal amount = BigDecimal.valueOf(id % 2 == 0 ? 1250 : -1250, 2);
            return switch (id % 4) {
                case 0 -> write(key, id);
                case 1 ->
                    new Made(
                            List.of(KeyEffect.read("memo", key, null)),
                            List.of(KeyEffect.read("memo", key, value(id - 1))));
                default ->
                    new Made(
                            List.of(
                                    KeyEffect.add("accounts", key, amount.negate()),
                                    KeyEffect.add("accounts", next, amount),
                                    KeyEffect.claim("receipts", "", null)),
                            List.of(KeyEffect.claim("receipts", "", value(id))));
            };
        });
    }

    /** What takes the most memory. */
    static LargeHistory ofManyKeys(int operations) throws IOException {
        return new LargeHistory(operations, id -> write(Integer.toString(id), id));
    }

    double seconds() throws IOException {
        long start = System.nanoTime();
        check((figure, write) -> {});
        return (System.nanoTime() - start) / 1e9;
    }

    /** At the moment when the lost write is found. */
    double liveMegabytes() throws IOException {
        double[] megabytes = {Double.NaN};
        check((figure, write) -> megabytes[0] = Heap.liveMegabytes());
        return megabytes[0];
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
    }

    private void check(HistoryCheck.Blame blame) throws IOException {
        List<CheckedInvariant> checked =
                HistoryCheck.check(HistorySource.of(List.of(file)), HistoryCheck.usualMemory(), blame);
        long counted = checked.get(0).outcomes().of(Outcome.ACKNOWLEDGED)
                + checked.get(1).outcomes().of(Outcome.ACKNOWLEDGED);
        if (counted != operations
                || !checked.get(0).doubts().isEmpty()
                || checked.stream()
                                .mapToInt(invariant -> invariant.stories().size())
                                .sum()
                        != 1) {
            throw new IllegalStateException("The check found " + checked);
        }
    }

    private static Made write(String key, int id) {
        return new Made(List.of(KeyEffect.write("memo", key, value(id))), List.of());
    }

    private static String value(int id) {
        return Long.toString(FIRST_VALUE + id);
    }

    private static KeyReading balance(int key) {
        return KeyReading.ofCounter("accounts", Integer.toString(key), BigDecimal.valueOf(1000));
    }
}
