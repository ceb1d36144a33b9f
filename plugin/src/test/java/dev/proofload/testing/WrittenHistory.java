package dev.proofload.testing;

import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.check.HistoryCheck;
import dev.proofload.invariants.history.HistoryEvent;
import dev.proofload.invariants.history.HistoryReader;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.HistoryWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.lang3.function.Failable;

/** Histories in memory, in their stored form. */
public final class WrittenHistory {
    private WrittenHistory() {}

    public static byte[] bytes(List<HistoryEvent> events) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (HistoryWriter writer = new HistoryWriter(bytes)) {
            for (HistoryEvent event : events) {
                writer.write(event);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static HistorySource source(List<HistoryEvent> events) {
        return source(bytes(events));
    }

    public static HistorySource source(byte[] bytes) {
        return () -> new HistoryReader("history", new ByteArrayInputStream(bytes));
    }

    public static List<CheckedInvariant> check(List<HistorySource> sources) {
        return Failable.call(() -> HistoryCheck.check(sources, Long.MAX_VALUE, (figure, write) -> {}));
    }
}
