package dev.proofload.cli.launch;

import java.util.Collection;
import java.util.List;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.functions.Function;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;

/**
 * Starts {@link Launch} in any JMeter that has the plugin. JMeter has no hook for that, but it makes one of each function
 * before it evaluates a plan's first {@code ${...}}, whatever is in the plan. It then drops a function that has no name.
 */
public final class LaunchHook implements Function {
    public LaunchHook() {
        Launch.install();
    }

    @Override
    public String getReferenceKey() {
        return "";
    }

    @Override
    public String execute(SampleResult previous, Sampler current) {
        return "";
    }

    @Override
    public void setParameters(Collection<CompoundVariable> parameters) {}

    @Override
    public List<String> getArgumentDesc() {
        return List.of();
    }
}
