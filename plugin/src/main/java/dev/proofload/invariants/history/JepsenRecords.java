package dev.proofload.invariants.history;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.proofload.results.storage.StoredJson;
import dev.proofload.stores.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One invariant's records. A Jepsen process does one thing at a time, and nothing after an unknown outcome, so each effect
 * takes a process that is free, and the user is named beside it. For one thread.
 */
final class JepsenRecords implements Closeable {
    private static final String READER = "the reader";

    private final InvariantRule rule;
    private final JsonGenerator out;
    private final UnaryOperator<String> exported;
    private final Map<Long, List<Call>> open = new LinkedHashMap<>();
    private final Deque<Long> freeProcesses = new ArrayDeque<>();
    private long processes;
    private long index;
    private long latest;

    private record Call(long process, KeyEffect effect, String user, String step) {}

    JepsenRecords(InvariantRule rule, OutputStream stream, UnaryOperator<String> exported) throws IOException {
        this.rule = rule;
        this.exported = exported;
        out = StoredJson.MAPPER.createGenerator(stream);
        out.setRootValueSeparator(null);
        out.writeRaw('[');
    }

    /** Call at its start, and again at its end. */
    void add(RecordedOperation operation, long time) throws IOException {
        if (operation.ended() == RecordedOperation.NEVER) {
            List<Call> calls = new ArrayList<>();
            for (KeyEffect effect : mine(operation.effects())) {
                calls.add(invoke(effect, operation.user(), operation.step(), time));
            }
            open.put(operation.id(), calls);
            return;
        }
        List<KeyEffect> found = mine(operation.found());
        for (Call call : open.getOrDefault(operation.id(), List.of())) {
            KeyEffect effect = call.effect();
            boolean acknowledged = operation.outcome() == Outcome.ACKNOWLEDGED;
            KeyEffect result = effect.value() == null ? takeAnswer(effect, found) : effect;
            complete(
                    call,
                    acknowledged && result != null ? "ok" : withoutResult(effect, operation.outcome()),
                    result == null ? effect : result,
                    time);
        }
        open.remove(operation.id());
        for (KeyEffect further : found) {
            if (further.verb() == KeyEffect.Verb.CLAIM) {
                KeyEffect asked = KeyEffect.claim(rule.name(), further.key(), null);
                complete(invoke(asked, operation.user(), operation.step(), time), "ok", further, time);
            }
        }
    }

    /** Jepsen's models start empty, so the first value is put there. */
    void first(KeyReading reading, long time) throws IOException {
        if (isMine(reading) && reading.value() != null) {
            KeyEffect.Verb verb = rule.kind() == InvariantKind.COUNTER ? KeyEffect.Verb.ADD : KeyEffect.Verb.WRITE;
            KeyEffect effect = new KeyEffect(rule.name(), verb, reading.key(), reading.value());
            complete(invoke(effect, READER, "First reading", time), "ok", effect, time);
        }
    }

    void last(KeyReading reading, long began, long ended) throws IOException {
        if (isMine(reading)) {
            KeyEffect asked = KeyEffect.read(rule.name(), reading.key(), null);
            complete(invoke(asked, READER, "Final reading", began), "ok", reading.asRead(), ended);
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            for (List<Call> calls : open.values()) {
                for (Call call : calls) {
                    complete(call, withoutResult(call.effect(), Outcome.UNKNOWN), call.effect(), latest);
                }
            }
            out.writeRaw("\n]\n");
        }
    }

    /** A read changes nothing, so one with no result has simply failed. */
    private static String withoutResult(KeyEffect effect, Outcome outcome) {
        return effect.verb() == KeyEffect.Verb.READ || outcome == Outcome.REFUSED ? "fail" : "info";
    }

    private @Nullable KeyEffect takeAnswer(KeyEffect asked, List<KeyEffect> found) {
        for (int at = 0; at < found.size(); at++) {
            if (found.get(at).verb() == asked.verb()
                    && exported.apply(found.get(at).key()).equals(exported.apply(asked.key()))) {
                return found.remove(at);
            }
        }
        return null;
    }

    private Call invoke(KeyEffect effect, String user, String step, long time) throws IOException {
        Call call = new Call(freeProcesses.isEmpty() ? processes++ : freeProcesses.pop(), effect, user, step);
        write(call, "invoke", effect, time);
        return call;
    }

    private void complete(Call call, String type, KeyEffect effect, long time) throws IOException {
        write(call, type, effect, time);
        if (!type.equals("info")) {
            freeProcesses.push(call.process());
        }
    }

    /** Final readings may overlap, and are written one after another, since nothing changes the keys meanwhile. */
    private void write(Call call, String type, KeyEffect effect, long time) throws IOException {
        latest = Math.max(latest, time);
        out.writeRaw(index == 0 ? "\n" : ",\n");
        out.writeStartObject();
        out.writeNumberField("index", index++);
        out.writeNumberField("time", latest);
        out.writeNumberField("process", call.process());
        out.writeStringField("type", type);
        out.writeStringField(
                "f",
                effect.verb() == KeyEffect.Verb.CLAIM
                        ? "generate"
                        : effect.verb().toString());
        out.writeArrayFieldStart("value");
        out.writeString(exported.apply(effect.key()));
        String value = effect.value();
        if (value == null) {
            out.writeNull();
        } else if (rule.kind() == InvariantKind.COUNTER) {
            out.writeNumber(Amounts.parse(value).toPlainString());
        } else {
            out.writeString(exported.apply(value));
        }
        out.writeEndArray();
        out.writeStringField("user", call.user());
        out.writeStringField("step", call.step());
        out.writeEndObject();
    }

    private boolean isMine(KeyReading reading) {
        return reading.invariant().equals(rule.name()) && reading.problem() == null;
    }

    private List<KeyEffect> mine(List<KeyEffect> effects) {
        List<KeyEffect> mine = new ArrayList<>(effects);
        mine.removeIf(effect -> !effect.invariant().equals(rule.name()));
        return mine;
    }
}
