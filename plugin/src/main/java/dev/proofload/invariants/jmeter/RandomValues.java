package dev.proofload.invariants.jmeter;

import dev.proofload.invariants.reading.KeyList;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.UserSeed;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.results.Numbers;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.jmeter.processor.PreProcessor;
import org.jspecify.annotations.Nullable;

/** Gives variables values that differ from each other, such as the two accounts of a transfer. Each user has a copy. */
public final class RandomValues extends FormConfig implements PreProcessor {
    private static final Field<List<String>> VARIABLES = Field.of(
                    "variables",
                    "Variables",
                    "Their names, such as from,to. No two get the same value.",
                    "",
                    Parsers.list(Parsers.required("a variable's name")))
            .holding(Field.Structure.COMMAS);
    private static final Field<List<String>> AMONG = Field.<List<String>>of(
                    "among",
                    "Among",
                    "Values with commas between them, or a range such as 1..100.",
                    "",
                    text -> List.copyOf(KeyList.parse(text)))
            .holding(Field.Structure.COMMAS);
    static final Form FORM = Form.of(
            "Proofload Random Values",
            "Chooses values for variables, anew before each sample in its scope. The same seed gives each user the same choices.",
            VARIABLES,
            AMONG,
            CommonParameters.SEED);

    private static final long serialVersionUID = 1L;

    private transient @Nullable SplittableRandom random;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        if (StartValues.areKnown(this, VARIABLES, AMONG)) {
            valuesFor(fields().get(VARIABLES));
        }
    }

    @Override
    public void process() {
        try {
            List<String> names = fields().get(VARIABLES);
            List<String> values = valuesFor(names);
            if (random == null) {
                long seed = fields().get(CommonParameters.SEED) * 31 + names.hashCode();
                random = new SplittableRandom(UserSeed.of(CurrentRun.current(), seed)).split();
            }
            int[] chosen =
                    random.ints(0, values.size()).distinct().limit(names.size()).toArray();
            for (int index = 0; index < chosen.length; index++) {
                getThreadContext().getVariables().put(names.get(index), values.get(chosen[index]));
            }
        } catch (BadInputException e) {
            CurrentRun.refuseAndEndUser(e);
        }
    }

    private List<String> valuesFor(List<String> names) {
        List<String> values = fields().get(AMONG);
        if (names.isEmpty()) {
            throw Parsers.unexpected("", "a variable's name").at(FieldValues.place(this, VARIABLES));
        } else if (values.size() < names.size()) {
            throw Parsers.unexpected(
                            FieldValues.text(this, AMONG),
                            "at least " + Numbers.counted(names.size(), "value") + ", for "
                                    + String.join(" and ", names))
                    .at(FieldValues.place(this, AMONG));
        }
        return values;
    }
}
