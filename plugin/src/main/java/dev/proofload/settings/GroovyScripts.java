package dev.proofload.settings;

import javax.script.Compilable;
import javax.script.CompiledScript;
import javax.script.ScriptEngineManager;
import javax.script.ScriptException;

/** Compiles a user's script with the Groovy that JMeter brings. */
public final class GroovyScripts {
    private GroovyScripts() {}

    public static CompiledScript compile(String text) {
        try {
            return ((Compilable) new ScriptEngineManager().getEngineByName("groovy")).compile(text);
        } catch (ScriptException e) {
            throw new BadInputException("its script does not compile: " + e.getMessage(), e);
        }
    }
}
