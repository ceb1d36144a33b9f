package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.PreparedRequest;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testbeans.TestBeanHelper;
import org.apache.jmeter.testelement.property.FunctionProperty;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.MultiProperty;
import org.apache.jmeter.testelement.property.PropertyIterator;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/**
 * The request of a sampler that cannot prepare one itself, such as JMeter's own. Until it is closed, each call of a function in the sampler
 * keeps the value that it had first. For the user's thread.
 */
final class StockRequest implements PreparedRequest, AutoCloseable {
    private final Sampler sampler;
    private final SecondSender second;
    private final List<FunctionProperty> held = new ArrayList<>();
    private boolean succeeded;

    StockRequest(Sampler sampler, String keyHeader, String key, SecondSender second) {
        this.sampler = sampler;
        this.second = second;
        if (sampler instanceof HTTPSamplerBase http && !keyHeader.isEmpty()) {
            HeaderManager headers = new HeaderManager();
            headers.add(new Header(keyHeader, key));
            http.setHeaderManager(headers);
        }
        hold(sampler.propertyIterator());
    }

    /** Null when the sampler had nothing to do. */
    @Nullable
    SampleResult sendOnce() {
        return sampleOrNull(sampler);
    }

    @Override
    public SampleResult send() {
        SampleResult result = sample(sampler);
        succeeded = result.isSuccessful();
        return result;
    }

    /** The copy has variables of its own, which become the user's if only it succeeded. */
    @Override
    public Callable<Supplier<SampleResult>> copy() {
        Sampler copy = (Sampler) sampler.clone();
        second.uses(copy);
        return () -> {
            JMeterContext context = JMeterContextService.getContext();
            JMeterVariables variables = context.getVariables();
            context.setCurrentSampler(copy);
            copy.setThreadContext(context);
            SampleResult result = sample(copy);
            return () -> {
                if (result.isSuccessful() && !succeeded) {
                    sampler.getThreadContext().getVariables().putAll(variables);
                }
                return result;
            };
        };
    }

    @Override
    public void close() {
        held.forEach(property -> property.recoverRunningVersion(sampler));
    }

    private void hold(PropertyIterator properties) {
        while (properties.hasNext()) {
            JMeterProperty property = properties.next();
            if (property instanceof FunctionProperty function && StartValues.hasFunction(function)) {
                function.setObjectValue(function.getStringValue());
                held.add(function);
            } else if (property instanceof MultiProperty parts) {
                hold(parts.iterator());
            }
        }
    }

    private static @Nullable SampleResult sampleOrNull(Sampler sampler) {
        TestBeanHelper.prepare(sampler);
        return sampler.sample(null);
    }

    private static SampleResult sample(Sampler sampler) {
        SampleResult result = sampleOrNull(sampler);
        if (result == null) {
            throw new BadInputException("the sampler gave no result, so it cannot be retried.");
        }
        return result;
    }
}
