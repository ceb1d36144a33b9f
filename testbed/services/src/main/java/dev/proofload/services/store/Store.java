package dev.proofload.services.store;

import dev.proofload.services.store.Faults.Fault;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Sensor readings under keys of the store's own, and a participant in two-phase commit. It keeps the latest readings
 * and outcomes only, so that a long run cannot fill the heap. One lock guards it all.
 */
public final class Store {
    public record Reading(int sensorId, String temperature) {}

    public record Row(int id, Reading reading) {}

    private final int capacity;
    private final Faults faults;
    private final TreeMap<Integer, Reading> readings = new TreeMap<>();
    private final Map<String, Reading> prepared = new HashMap<>();
    private final Map<String, Boolean> committed = new LinkedHashMap<>();
    private int lastId;

    public Store(int capacity) {
        this(capacity, new Faults());
    }

    public Store(int capacity, Faults faults) {
        this.faults = faults;
        this.capacity = capacity;
    }

    /** The new key, or nothing for a reading without a temperature. */
    public synchronized OptionalInt create(Reading reading) {
        if (reading.temperature().isBlank()) {
            return OptionalInt.empty();
        }
        readings.put(++lastId, reading);
        if (readings.size() > capacity) {
            readings.pollFirstEntry();
        }
        return OptionalInt.of(lastId);
    }

    public synchronized Optional<Row> read(int id) {
        return Optional.ofNullable(readings.get(id)).map(reading -> new Row(id, reading));
    }

    public synchronized boolean update(int id, Reading reading) {
        return !reading.temperature().isBlank() && readings.replace(id, reading) != null;
    }

    public synchronized boolean delete(int id) {
        return readings.remove(id) != null;
    }

    public synchronized List<Row> readAll() {
        return readings.entrySet().stream()
                .map(entry -> new Row(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The newest first. */
    public synchronized List<Row> latest(int count) {
        return readings.descendingMap().entrySet().stream()
                .limit(count)
                .map(entry -> new Row(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The committed rows, and then the prepared ones with the key 0, as of one moment. */
    public synchronized List<Row> readAllAndPrepared() {
        return Stream.concat(readAll().stream(), prepared.values().stream().map(reading -> new Row(0, reading)))
                .toList();
    }

    /**
     * A vote. Asking again gets the same one, but a transaction that has ended cannot begin anew, and a reading is locked
     * by the transaction that has prepared it.
     */
    public synchronized boolean prepare(String transaction, Reading reading) {
        if (transaction.isEmpty() || reading.temperature().isBlank() || committed.containsKey(transaction)) {
            return false;
        }
        if (!prepared.containsKey(transaction) && prepared.containsValue(reading) && !faults.strikes(Fault.NO_LOCKS)) {
            return false;
        }
        if (faults.strikes(Fault.PREPARED_VISIBLE)) {
            create(reading);
        }
        return prepared.computeIfAbsent(transaction, absent -> reading).equals(reading);
    }

    /** Repeating it changes nothing. It is refused without a prepare, and after an abort. */
    public synchronized boolean commit(String transaction) {
        Reading reading = prepared.remove(transaction);
        if (reading != null) {
            if (!faults.strikes(Fault.COMMIT_DROPPED)) {
                create(reading);
            }
            remember(transaction, true);
            if (faults.strikes(Fault.COMMITS_TWICE)) {
                prepared.put(transaction, reading);
            }
        }
        return committed.containsKey(transaction)
                ? committed.get(transaction)
                : faults.strikes(Fault.COMMITS_UNPREPARED);
    }

    /** Refused only after a commit. It is remembered even without a prepare, which may still be on its way. */
    public synchronized boolean abort(String transaction) {
        if (committed.getOrDefault(transaction, false)) {
            return false;
        }
        if (prepared.containsKey(transaction) && faults.strikes(Fault.ABORT_IGNORED)) {
            return commit(transaction);
        }
        prepared.remove(transaction);
        remember(transaction, false);
        return true;
    }

    private void remember(String transaction, boolean outcome) {
        committed.put(transaction, outcome);
        if (committed.size() > capacity) {
            committed.remove(committed.keySet().iterator().next());
        }
    }
}
