package dev.proofload.load.jmeter;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.util.Collection;
import java.util.List;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.functions.AbstractFunction;
import org.apache.jmeter.functions.InvalidVariableException;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;

/**
 * {@code ${__cycle(NUMBER,LENGTH)}} counts from 1 to the length and then from 1 again, to deal users out over a few rows.
 * JMeter has a remainder only in its script functions, and {@code __jexl3} keeps a parser of 45 KB for each user.
 */
public final class CycleFunction extends AbstractFunction {
    private List<CompoundVariable> arguments = List.of();

    @Override
    public String getReferenceKey() {
        return "__cycle";
    }

    @Override
    public List<String> getArgumentDesc() {
        return List.of("A number from 1, such as the user's", "The highest result, after which it starts again at 1");
    }

    @Override
    public void setParameters(Collection<CompoundVariable> parameters) throws InvalidVariableException {
        checkParameterCount(parameters, 2);
        arguments = List.copyOf(parameters);
    }

    @Override
    public String execute(SampleResult previous, Sampler current) {
        return Integer.toString((argument(0) - 1) % argument(1) + 1);
    }

    private int argument(int index) {
        try {
            return Parsers.integer(1, Integer.MAX_VALUE)
                    .apply(arguments.get(index).execute());
        } catch (BadInputException e) {
            throw e.at("__cycle, argument " + (index + 1));
        }
    }
}
