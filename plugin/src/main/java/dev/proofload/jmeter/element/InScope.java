package dev.proofload.jmeter.element;

import java.util.List;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.SamplePackage;
import org.jspecify.annotations.Nullable;

/** The config elements in scope of the calling user's sampler. JMeter says so only once its pre-processors have run. */
public final class InScope {
    private InScope() {}

    /** Nearest first. The list is JMeter's own, and the same for every sample of a sampler's copy. */
    public static List<ConfigTestElement> configs(JMeterContext context) {
        return ((SamplePackage) context.getVariables().getObject(JMeterThread.PACKAGE_OBJECT)).getConfigs();
    }

    /** Nearest first. */
    public static <T> List<T> all(Class<T> type) {
        return configs(JMeterContextService.getContext()).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    public static <T> @Nullable T nearest(JMeterContext context, Class<T> type) {
        for (ConfigTestElement config : configs(context)) {
            if (type.isInstance(config)) {
                return type.cast(config);
            }
        }
        return null;
    }
}
