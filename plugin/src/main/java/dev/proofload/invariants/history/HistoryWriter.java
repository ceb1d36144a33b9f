package dev.proofload.invariants.history;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.proofload.results.storage.StoredJson;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a history, one JSON object a line. docs/reference/invariants.md gives the format. For one thread. */
public final class HistoryWriter implements Closeable {
    public static final int FORMAT = 1;

    // Encoded once, since these are in the lines of every operation.
    private static final SerializedString BEGIN = new SerializedString("begin");
    private static final SerializedString END = new SerializedString("end");
    private static final SerializedString TIME = new SerializedString("time");
    private static final SerializedString USER = new SerializedString("user");
    private static final SerializedString STEP = new SerializedString("step");
    private static final SerializedString EFFECTS = new SerializedString("effects");
    private static final SerializedString OUTCOME = new SerializedString("outcome");
    private static final SerializedString ANSWER = new SerializedString("answer");
    private static final SerializedString FOUND = new SerializedString("found");

    private final JsonGenerator out;

    public HistoryWriter(OutputStream stream) throws IOException {
        out = StoredJson.MAPPER.createGenerator(new BufferedOutputStream(stream, 1 << 16));
        out.setRootValueSeparator(null);
    }

    public void write(HistoryEvent event) throws IOException {
        out.writeStartObject();
        if (event instanceof HistoryEvent.Began began) {
            write(BEGIN, began.id());
            write(TIME, began.time());
            write(USER, began.user());
            write(STEP, began.step());
            write(EFFECTS, began.effects());
        } else if (event instanceof HistoryEvent.Ended ended) {
            write(END, ended.id());
            write(TIME, ended.time());
            write(OUTCOME, ended.outcome().toString());
            write(ANSWER, ended.answer());
            if (ended.attempts() > 1) {
                out.writeNumberField("attempts", ended.attempts());
            }
            write(FOUND, ended.found());
        } else if (event instanceof HistoryEvent.FirstReading first) {
            write("first", first.reading(), first.time());
        } else if (event instanceof HistoryEvent.FinalReading last) {
            write("final", last.reading(), last.time());
            out.writeNumberField("began", last.began());
        } else if (event instanceof HistoryEvent.Declared declared) {
            write(declared.rule());
        } else if (event instanceof HistoryEvent.Header header) {
            out.writeNumberField("history", header.format());
            out.writeStringField("run", header.run());
            out.writeNumberField("engine", header.engine());
            out.writeNumberField("engines", header.engines());
            out.writeNumberField("startedAt", header.startedAtMillis());
        } else if (event instanceof HistoryEvent.Finished finished) {
            out.writeNumberField("finished", finished.time());
        }
        out.writeEndObject();
        out.writeRaw('\n');
    }

    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private void write(InvariantRule rule) throws IOException {
        out.writeStringField("invariant", rule.name());
        out.writeStringField("kind", rule.kind().toString());
        writeIfPresent("min", rule.min().map(BigDecimal::toString).orElse(null));
        if (rule.conserved()) {
            out.writeBooleanField("conserved", true);
        }
        if (!rule.staleAfter().isZero()) {
            out.writeNumberField("staleAfter", rule.staleAfter().toNanos());
        }
    }

    private void write(String when, KeyReading reading, long time) throws IOException {
        out.writeStringField(when, reading.invariant());
        out.writeNumberField("time", time);
        out.writeStringField("key", reading.key());
        writeIfPresent("value", reading.value());
        writeIfPresent("problem", reading.problem());
    }

    private void write(SerializedString name, List<KeyEffect> effects) throws IOException {
        if (effects.isEmpty()) {
            return;
        }
        out.writeFieldName(name);
        out.writeStartArray();
        for (KeyEffect effect : effects) {
            out.writeStartArray();
            out.writeString(effect.invariant());
            out.writeString(effect.verb().toString());
            out.writeString(effect.key());
            out.writeString(effect.value());
            out.writeEndArray();
        }
        out.writeEndArray();
    }

    private void write(SerializedString name, long number) throws IOException {
        out.writeFieldName(name);
        out.writeNumber(number);
    }

    private void write(SerializedString name, String text) throws IOException {
        out.writeFieldName(name);
        out.writeString(text);
    }

    private void writeIfPresent(String name, @Nullable String text) throws IOException {
        if (text != null) {
            out.writeStringField(name, text);
        }
    }
}
