package dev.proofload.atomicity.jmeter;

import java.util.List;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.SamplePackage;

/** What applies to the sampler that the calling user is running. JMeter says so only once its pre-processors have run. */
final class Scope {
    private Scope() {}

    /** Nearest first. */
    static <T> List<T> configs(Class<T> type) {
        SamplePackage current =
                (SamplePackage) JMeterContextService.getContext().getVariables().getObject(JMeterThread.PACKAGE_OBJECT);
        return current.getConfigs().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
