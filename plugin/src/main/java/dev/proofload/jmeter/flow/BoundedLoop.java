package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.jmeter.samples.BackgroundSamples;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.Sampler;
import org.jspecify.annotations.Nullable;

/** Repeats its steps while or until a condition holds, and never more often than its bound. */
public final class BoundedLoop extends ConditionalSteps {
    private static final String UNTIL = "until";
    private static final Field<String> TEST = Field.choice(
                    "test",
                    "Repeat",
                    "while tests before each round, and until after it.",
                    "while",
                    List.of("while", UNTIL))
            .keyOf(CONDITION);
    private static final Field<Integer> MAX =
            Field.of("max", "At most", "The most rounds. It must be given.", "", Parsers.integer(1, Integer.MAX_VALUE));
    private static final Field<String> AT_MAX = Field.choice(
            "atMax",
            "When they are used up",
            "fail counts one error under this element's name. The user goes on either way.",
            "fail",
            List.of("fail", "continue"));

    static final Form FORM = Form.of(
            "Proofload Loop",
            "Repeats its steps while or until the condition holds, as for paging or polling.",
            TEST,
            CONDITION,
            MAX,
            AT_MAX);
    static final ShortForm SHORT_FORM = new ShortForm() {
        @Override
        public void store(Map<String, String> texts) {
            if (!texts.containsKey(MAX.key())) {
                throw new BadInputException("it needs \"max\", the most rounds, so that no user is caught in it.");
            }
        }
    };

    private static final long serialVersionUID = 1L;

    private int rounds;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    @Nullable
    Sampler choose() {
        boolean until = fields().get(TEST).equals(UNTIL);
        if (rounds == 0 && isFirst() && !until && !holds()) {
            return null;
        }
        Sampler next = nextStep();
        while (next == null && isWantedAgain(until)) {
            next = nextStep();
        }
        rounds = next == null ? 0 : rounds;
        return next;
    }

    @Override
    public void triggerEndOfLoop() {
        rounds = 0;
        super.triggerEndOfLoop();
    }

    private boolean isWantedAgain(boolean until) {
        rounds++;
        if (holds() == until) {
            return false;
        }
        if (rounds < fields().get(MAX)) {
            return true;
        }
        if (fields().get(AT_MAX).equals("fail")) {
            String message = "After " + Numbers.counted(rounds, "round") + ", "
                    + StringUtils.join(fields().get(CONDITION), " and ")
                    + (until ? " did not yet hold." : " still held.");
            if (getThreadContext().getCurrentSampler() == null) {
                throw new BadInputException('"' + getName() + "\" ran no step. " + message);
            }
            BackgroundSamples.publish(
                    PreciseResult.started(getName()).fail(ErrorKind.TIMEOUT, "rounds-used-up", message));
        }
        return false;
    }
}
