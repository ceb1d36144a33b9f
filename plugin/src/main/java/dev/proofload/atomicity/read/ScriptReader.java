package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Write;
import dev.proofload.settings.BadInputException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.slf4j.LoggerFactory;

/** Reads any store through the user's Groovy script, which is compiled once. */
final class ScriptReader implements Reader {
    private static final Object PREPARED = new Object();

    private final CompiledScript script;
    private final Map<String, Object> shared = new ConcurrentHashMap<>();

    ScriptReader(Declared declared) {
        String text = declared.get(ParticipantFields.SCRIPT);
        if (text.isBlank()) {
            throw new BadInputException("it has no script.");
        }
        try {
            script = ((Compilable) new ScriptEngineManager().getEngineByName("groovy")).compile(text);
        } catch (ScriptException e) {
            throw new BadInputException("its script does not compile: " + e.getMessage(), e);
        }
    }

    @Override
    public void fetch(Query query, List<Write> writes, Found into) throws ScriptException {
        Write write = writes.get(0);
        Map<String, Object> bindings = new HashMap<>();
        Write.PLACEHOLDERS.forEach(name -> bindings.put(name, write.named(name)));
        bindings.putAll(Map.of("variables", write.variables(), "shared", shared, "PREPARED", PREPARED));
        Object held = script.eval(new SimpleBindings(bindings));
        if (held instanceof Collection<?> copies) {
            copies.forEach(copy -> add(copy, into));
        } else if (held != null && !held.equals(false)) {
            add(held, into);
        }
    }

    /** What the script left in its shared map, such as a client, is closed with it. */
    @Override
    public void close() {
        for (Object kept : shared.values()) {
            try {
                if (kept instanceof AutoCloseable closeable) {
                    closeable.close();
                }
            } catch (Exception e) {
                LoggerFactory.getLogger(ScriptReader.class).warn("Could not close what a script kept", e);
            }
        }
    }

    private static void add(Object held, Found into) {
        into.add("", String.valueOf(held), PREPARED.equals(held));
    }
}
