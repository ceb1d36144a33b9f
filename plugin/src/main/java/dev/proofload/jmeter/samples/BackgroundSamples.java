package dev.proofload.jmeter.samples;

import dev.proofload.results.Role;
import java.util.List;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.SamplePackage;

/** Reports what a client sent by itself, such as a heartbeat: under its own label, and outside total and transactions. */
public final class BackgroundSamples {

    private BackgroundSamples() {}

    /** Call on the user's thread, from a timer or a sampler; the listeners are those of that sampler. */
    public static void publish(PreciseResult result) {
        JMeterContext context = JMeterContextService.getContext();
        if (!(context.getVariables().getObject(JMeterThread.PACKAGE_OBJECT) instanceof SamplePackage pack)) {
            throw new IllegalStateException("a background sample needs a user who has reached a sampler");
        }
        result.sampleEnd();
        result.markBackground();
        result.setResponseMessage(Role.BACKGROUND_MESSAGE + result.getResponseMessage());
        result.setThreadName(context.getThread().getThreadName());
        result.setGroupThreads(context.getThreadGroup().getNumberOfThreads());
        result.setAllThreads(JMeterContextService.getNumberOfThreads());
        List<SampleListener> listeners = pack.getSampleListeners().stream()
                .filter(listener -> !(listener instanceof TransactionController))
                .toList();
        context.getThread()
                .getNotifier()
                .notifyListeners(
                        new SampleEvent(result, context.getThreadGroup().getName(), context.getVariables()), listeners);
    }
}
