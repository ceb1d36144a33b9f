package dev.proofload.jmeter.binding;

import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.settings.SecretParts;
import dev.proofload.settings.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.jmeter.config.Argument;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.processor.PostProcessor;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.MultiProperty;
import org.apache.jmeter.testelement.property.PropertyIterator;
import org.apache.jmeter.testelement.property.StringProperty;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.util.JMeterUtils;

/** Gathers the secrets that are known when a run starts: its parameters, and what is written in the plan's elements. */
public final class RunSecrets {
    private static volatile Optional<Secrets> ofProcess = Optional.empty();

    private RunSecrets() {}

    /** For a JVM that serves one run, and masks its console and log with all that the run will learn. */
    public static void shareWith(Secrets console) {
        ofProcess = Optional.of(console);
    }

    static Secrets gather(Map<String, String> parameters) {
        Secrets secrets = ofProcess.orElseGet(Secrets::new);
        parameters.forEach(secrets::add);
        Properties properties = JMeterUtils.getJMeterProperties();
        properties.stringPropertyNames().forEach(name -> secrets.add(name, properties.getProperty(name)));
        List<TestElement> elements = RunningPlan.current().all(TestElement.class);
        secrets.addOrdinaryText(
                elements.stream().map(RunSecrets::ordinaryText).distinct().collect(Collectors.joining("\n")));
        SecretParts learner = secrets.learnForGood();
        elements.forEach(element -> learn(element.propertyIterator(), learner));
        secrets.follow(UserSecrets.OF_CALLER);
        return secrets;
    }

    /** The names that results carry, and an extractor's default, such as NOT_FOUND, which explains a failure. */
    private static String ordinaryText(TestElement element) {
        if (element instanceof Sampler
                || element instanceof TransactionController
                || element instanceof AbstractThreadGroup) {
            return element.getProperty(TestElement.NAME).getObjectValue() instanceof CompoundVariable name
                    ? name.getRawParameters()
                    : written(element, TestElement.NAME);
        }
        StringBuilder defaults = new StringBuilder();
        for (PropertyIterator all = element.propertyIterator(); element instanceof PostProcessor && all.hasNext(); ) {
            String name = all.next().getName();
            defaults.append(name.contains("default") ? written(element, name) + "\n" : "");
        }
        return defaults.toString();
    }

    private static void learn(PropertyIterator properties, SecretParts learner) {
        while (properties.hasNext()) {
            JMeterProperty property = properties.next();
            if (property instanceof StringProperty) {
                learner.named(property.getName(), property.getStringValue());
            } else if (property instanceof MultiProperty inner) {
                learnPair(property.getObjectValue(), learner);
                learn(inner.iterator(), learner);
            }
        }
    }

    private static void learnPair(Object pair, SecretParts learner) {
        if (pair instanceof Argument argument) {
            learner.setting(written(argument, Argument.ARG_NAME), written(argument, Argument.VALUE));
        } else if (pair instanceof Header header) {
            learner.named(written(header, "Header.name"), written(header, "Header.value"));
        }
    }

    /** Empty for a property with a function in it: reading that would run the function. */
    private static String written(TestElement element, String name) {
        return element.getProperty(name) instanceof StringProperty text ? text.getStringValue() : "";
    }
}
