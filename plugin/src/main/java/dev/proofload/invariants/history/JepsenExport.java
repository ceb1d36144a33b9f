package dev.proofload.invariants.history;

import dev.proofload.invariants.history.StoredText.Digest;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes histories as Jepsen's JSON records, in an array for each invariant, since each has a model of its own. Engines are
 * merged by the controller's calendar. For one thread.
 */
public final class JepsenExport {
    private final List<HistorySource> sources;
    private final Set<Digest> masked = new HashSet<>();
    private @Nullable StoredText texts;

    /** One engine's next event. */
    private static final class Cursor {
        private final HistoryReader reader;
        private final HistoryEvent.Header header;
        private final Map<Long, RecordedOperation> open = new HashMap<>();
        private HistoryEvent event;
        private long offsetNanos;
        private long time;

        Cursor(HistoryReader reader, HistoryEvent.Header header) {
            this.reader = reader;
            this.header = header;
            event = header;
        }

        boolean advance() throws IOException {
            HistoryEvent next = reader.next();
            if (next instanceof HistoryEvent.Timed timed) {
                time = timed.time();
            }
            event = next == null ? event : next;
            return next != null;
        }
    }

    private JepsenExport(List<HistorySource> sources) {
        this.sources = sources;
    }

    /** The function opens the file of the invariant of that name. */
    public static void write(List<HistorySource> sources, IOFunction<String, OutputStream> files) throws IOException {
        JepsenExport export = new JepsenExport(sources);
        export.findMasked();
        export.merge(files);
    }

    /** A text that is masked anywhere is exported as its digest everywhere, so that it stays equal to itself. */
    private void findMasked() throws IOException {
        for (HistorySource source : sources) {
            try (HistoryReader reader = source.open()) {
                HistoryEvent.Header header = reader.header();
                if (header == null) {
                    continue;
                }
                StoredText ofRun = new StoredText(header.run());
                texts = ofRun;
                for (HistoryEvent event = reader.next(); event != null; event = reader.next()) {
                    textsOf(event).stream()
                            .filter(StoredText::hasDigest)
                            .forEach(text -> masked.add(ofRun.digest(text)));
                }
            }
        }
    }

    private static List<String> textsOf(HistoryEvent event) {
        List<KeyEffect> effects = List.of();
        if (event instanceof HistoryEvent.Began began) {
            effects = began.effects();
        } else if (event instanceof HistoryEvent.Ended ended) {
            effects = ended.found();
        } else if (event instanceof HistoryEvent.FirstReading first) {
            effects = List.of(first.reading().asRead());
        } else if (event instanceof HistoryEvent.FinalReading last) {
            effects = List.of(last.reading().asRead());
        }
        List<String> texts = new ArrayList<>();
        effects.forEach(effect -> texts.addAll(List.of(effect.key(), String.valueOf(effect.value()))));
        return texts;
    }

    private String exported(String stored) {
        if (masked.isEmpty() || texts == null) {
            return stored;
        }
        Digest digest = texts.digest(stored);
        return masked.contains(digest) ? "#" + digest : stored;
    }

    private void merge(IOFunction<String, OutputStream> files) throws IOException {
        List<Closeable> opened = new ArrayList<>();
        Map<String, JepsenRecords> invariants = new HashMap<>();
        try {
            PriorityQueue<Cursor> waiting = open(opened);
            for (Cursor next = waiting.poll(); next != null; next = waiting.poll()) {
                if (next.event instanceof HistoryEvent.Declared declared
                        && !invariants.containsKey(declared.rule().name())) {
                    JepsenRecords records = new JepsenRecords(
                            declared.rule(), files.apply(declared.rule().name()), this::exported);
                    opened.add(records);
                    invariants.put(declared.rule().name(), records);
                }
                follow(next, invariants.values());
                if (next.advance()) {
                    waiting.add(next);
                }
            }
        } finally {
            IOUtils.close(opened.toArray(Closeable[]::new));
        }
    }

    private PriorityQueue<Cursor> open(List<Closeable> opened) throws IOException {
        List<Cursor> cursors = new ArrayList<>();
        for (HistorySource source : sources) {
            HistoryReader reader = source.open();
            opened.add(reader);
            HistoryEvent.Header header = reader.header();
            if (header != null) {
                cursors.add(new Cursor(reader, header));
            }
        }
        long start = cursors.stream()
                .mapToLong(cursor -> cursor.header.startedAtMillis())
                .min()
                .orElse(0);
        cursors.forEach(cursor -> cursor.offsetNanos = (cursor.header.startedAtMillis() - start) * 1_000_000);
        PriorityQueue<Cursor> waiting =
                new PriorityQueue<>(Comparator.comparingLong(cursor -> cursor.time + cursor.offsetNanos));
        waiting.addAll(cursors);
        return waiting;
    }

    private static void follow(Cursor at, Iterable<JepsenRecords> invariants) throws IOException {
        long now = at.time + at.offsetNanos;
        RecordedOperation operation = null;
        if (at.event instanceof HistoryEvent.Began began) {
            operation = RecordedOperation.of(at.header.engine(), began);
            at.open.put(began.id(), operation);
        } else if (at.event instanceof HistoryEvent.Ended ended) {
            RecordedOperation begun = at.open.remove(ended.id());
            operation = begun == null ? null : begun.with(ended);
        }
        for (JepsenRecords records : invariants) {
            if (operation != null) {
                records.add(operation, now);
            } else if (at.event instanceof HistoryEvent.FirstReading first) {
                records.first(first.reading(), now);
            } else if (at.event instanceof HistoryEvent.FinalReading last) {
                records.last(last.reading(), last.began() + at.offsetNanos, now);
            }
        }
    }
}
