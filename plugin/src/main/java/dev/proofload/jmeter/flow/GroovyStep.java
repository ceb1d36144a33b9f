package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.GroovyScripts;
import dev.proofload.settings.Parsers;
import java.util.HashMap;
import java.util.Map;
import javax.script.Bindings;
import javax.script.CompiledScript;
import javax.script.ScriptException;
import javax.script.SimpleBindings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A script at its place among the steps. It makes a sample only when it fails, so it adds nothing to the throughput. */
public final class GroovyStep extends FormSampler implements MakesNoSample {
    static final Field<String> SCRIPT = Field.of(
                    "script",
                    "Script",
                    "Groovy, with vars, props, prev, ctx and log as in JMeter. ${...} in it is Groovy's own; read a variable as vars.get('name').",
                    "",
                    Parsers.required("a script"))
            .editedAs(Field.Editor.LINES)
            .asWritten();
    static final Form FORM = Form.of(
            "Proofload Groovy Step",
            "Runs a script that works out or checks values. An exception or a failed assert is a failed step.",
            SCRIPT);

    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(GroovyStep.class);

    private transient @Nullable CompiledScript script;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        script = compiled(run);
    }

    @Override
    protected @Nullable SampleResult perform() {
        if (script == null) {
            script = compiled(CurrentRun.current());
        }
        JMeterContext context = getThreadContext();
        Bindings names = new SimpleBindings(new HashMap<>(Map.of(
                "vars",
                context.getVariables(),
                "props",
                JMeterUtils.getJMeterProperties(),
                "ctx",
                context,
                "log",
                LOG)));
        names.put("prev", context.getPreviousResult());
        try {
            script.eval(names);
            return null;
        } catch (AssertionError e) {
            return failed(ErrorKind.ASSERTION, String.valueOf(e.getMessage()));
        } catch (ScriptException e) {
            return failed(ErrorKind.OTHER, ExceptionUtils.getRootCauseMessage(e));
        }
    }

    private CompiledScript compiled(Run run) {
        String text = fields().get(SCRIPT);
        return FieldValues.at(
                this, SCRIPT, () -> run.resource(CompiledScript.class, text, () -> GroovyScripts.compile(text)));
    }
}
