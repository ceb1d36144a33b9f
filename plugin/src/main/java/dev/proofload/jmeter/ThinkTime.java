package dev.proofload.jmeter;

import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.jmeter.think.Thinking;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.Map;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** A pause at its own place among the steps. Unlike a timer it applies to no other step. */
public final class ThinkTime extends FormSampler implements MakesNoSample {
    static final Field<Duration> AVERAGE = Field.of(
            "average",
            "Average",
            "The average pause, such as 2s or 500ms. A bare number is in ms.",
            "2s",
            Parsers.time());
    private static final Field<Duration> DEVIATION =
            Field.of("deviation", "Deviation", Thinking.DEVIATION_HELP, "0", Parsers.time());
    static final Form FORM = Form.of(
            "Proofload Think Time",
            "Pauses the user at this place among its steps, in a plan of any protocol. It makes no sample, and a transaction"
                    + " that leaves out timers leaves it out too. A Vaadin page stays alive meanwhile.",
            AVERAGE,
            DEVIATION,
            Thinking.DISTRIBUTION,
            Thinking.SCALE,
            CommonParameters.SEED);

    /** Beside {@code duration: 60}, a reader would take {@code think: 2} for seconds. */
    static final ShortForm SHORT_FORM = new ShortForm() {
        @Override
        public void store(Map<String, String> texts) {
            String average = texts.getOrDefault(AVERAGE.key(), "").strip();
            if (average.matches("[\\d.]*[1-9][\\d.]*")) {
                throw new BadInputException("give the pause a unit, as in " + average + "s or " + average + "ms.");
            }
        }
    };

    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    protected @Nullable SampleResult perform() {
        try {
            Thinking.pause(fields(), AVERAGE, DEVIATION);
        } catch (BadInputException e) {
            throw refuse(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return null;
    }
}
