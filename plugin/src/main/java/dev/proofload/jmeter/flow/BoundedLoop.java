package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.results.Numbers;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.TestElement;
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
            "fail is a failed step under this element's name. With continue the user goes on as if the loop had ended.",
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
    private boolean gaveUp;
    private @Nullable RoundsUsedUp usedUp;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        super.check(run);
        RoundsUsedUp step = new RoundsUsedUp();
        step.setProperty(getProperty(NAME).clone());
        RunningPlan.current().childrenOf(this).add(step);
    }

    @Override
    public void addTestElement(TestElement child) {
        if (child instanceof RoundsUsedUp step) {
            usedUp = step;
        } else {
            super.addTestElement(child);
        }
    }

    @Override
    @Nullable
    Sampler choose() {
        if (gaveUp) {
            gaveUp = false;
            return null;
        }
        boolean until = fields().get(TEST).equals(UNTIL);
        if (rounds == 0 && isFirst() && !until && !holds()) {
            return null;
        }
        Sampler next = nextStep();
        while (next == null && holds() != until) {
            if (++rounds >= fields().get(MAX)) {
                return giveUp(until);
            }
            next = nextStep();
        }
        rounds = next == null ? 0 : rounds;
        return next;
    }

    @Override
    public void triggerEndOfLoop() {
        rounds = 0;
        gaveUp = false;
        super.triggerEndOfLoop();
    }

    private @Nullable Sampler giveUp(boolean until) {
        String message = "After " + Numbers.counted(rounds, "round") + ", "
                + StringUtils.join(fields().get(CONDITION), " and ")
                + (until ? " did not yet hold." : " still held.");
        rounds = 0;
        gaveUp = fields().get(AT_MAX).equals("fail");
        return gaveUp ? Objects.requireNonNull(usedUp).saying(message) : null;
    }
}
