package dev.proofload.stores.read;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.GroovyScripts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.script.CompiledScript;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.slf4j.LoggerFactory;

/** Reads any store through the user's Groovy script, which is compiled once. */
final class ScriptReader implements Reader {
    private static final Object PREPARED = new Object();

    private final CompiledScript script;
    private final Map<String, Object> shared = new ConcurrentHashMap<>();

    ScriptReader(DeclaredParticipant declared) {
        String text = declared.get(ParticipantFields.SCRIPT);
        if (text.isBlank()) {
            throw new BadInputException("it has no script.");
        }
        script = GroovyScripts.compile(text);
    }

    @Override
    public void fetch(Query query, List<? extends Subject> subjects, Entries into) throws ScriptException {
        Map<String, Object> bindings = new HashMap<>(subjects.get(0).bindings());
        bindings.putAll(Map.of("shared", shared, "PREPARED", PREPARED));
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

    private static void add(Object held, Entries into) {
        into.add("", String.valueOf(held), PREPARED.equals(held));
    }
}
