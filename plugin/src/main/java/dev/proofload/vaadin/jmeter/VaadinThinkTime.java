package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.FieldCache;
import dev.proofload.jmeter.element.FixedElement;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.think.Thinking;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import org.apache.jmeter.timers.Timer;

/**
 * A pause before each sampler in its scope, during which the user's page stays alive. JMeter's own pause is one sleep,
 * so this one waits by itself and tells JMeter to wait no longer; {@code timer.factor} therefore does not scale it.
 */
public final class VaadinThinkTime extends FixedElement implements Timer, RunElement {
    static final Field<Duration> AVERAGE =
            Field.of("average", "Average (ms)", "The average pause.", "2000", Parsers.millis(0));
    static final Field<Duration> DEVIATION =
            Field.of("deviation", "Deviation (ms)", Thinking.DEVIATION_HELP, "1000", Parsers.millis(0));
    static final Form FORM = Form.of(
            "Vaadin Think Time",
            "Pauses before each sampler in its scope. Meanwhile the page sends its heartbeats and polls and takes pushes, which are"
                    + " reported under their own labels.",
            AVERAGE,
            DEVIATION,
            Thinking.DISTRIBUTION,
            Thinking.SCALE,
            CommonParameters.SEED);

    private static final long serialVersionUID = 1L;

    private final transient FieldCache fields = new FieldCache(this);

    @Override
    public void prepare(Run run) {
        StartValues.check(this, FORM);
    }

    @Override
    public long delay() {
        try {
            Thinking.pause(fields, AVERAGE, DEVIATION);
        } catch (BadInputException e) {
            CurrentRun.refuseAndEndUser(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return 0;
    }
}
