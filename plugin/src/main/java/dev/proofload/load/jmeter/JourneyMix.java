package dev.proofload.load.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.load.WeightedOrder;
import dev.proofload.results.Numbers;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.util.Collections;
import java.util.List;
import org.apache.jmeter.control.SwitchController;

/** Runs one of its children in each loop. All users draw from one sequence, so even a short run has the mix that was asked for. */
public final class JourneyMix extends SwitchController implements RunElement {
    public static final Field<List<Integer>> WEIGHTS = Field.of(
            "weights",
            "Weights",
            "A whole number for each child, in their order, such as 70,20,10. Blank gives them equal shares.",
            "",
            text -> text.isBlank()
                    ? List.<Integer>of()
                    : Parsers.list(Parsers.integer(0, 1_000_000)).apply(text));
    static final Form FORM = Form.of(
            "Journey Mix",
            "Runs one of its children in each loop, each as often as its weight says. Put each journey in a Simple Controller.",
            WEIGHTS);

    private static final long serialVersionUID = 1L;

    @Override
    public void prepare(Run run) {
        StartValues.check(this, FORM);
    }

    @Override
    public String getSelection() {
        Run run = CurrentRun.current();
        int journeys = getSubControllers().size();
        try {
            List<Integer> given = FieldValues.read(this, WEIGHTS);
            List<Integer> weights = given.isEmpty() ? Collections.nCopies(journeys, 1) : given;
            if (weights.size() != journeys || weights.stream().allMatch(weight -> weight == 0)) {
                throw Parsers.unexpected(
                                FieldValues.text(this, WEIGHTS),
                                Numbers.counted(journeys, "weight") + ", one for each child, and not all 0")
                        .at(FieldValues.place(this, WEIGHTS));
            }
            return Integer.toString(
                    run.resource(WeightedOrder.class, getName() + weights, () -> new WeightedOrder(weights))
                            .next());
        } catch (BadInputException e) {
            run.refuse(e);
            getThreadContext().getThread().stop();
            return "0";
        }
    }
}
