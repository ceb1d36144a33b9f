package dev.proofload.testing;

import dev.proofload.jmeter.samples.Precise;
import dev.proofload.results.ErrorKind;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.AbstractTestElement;

/** Keeps each sample's label, in order, and that of a failed one with its kind: "Buy: timeout". */
public final class SampleKinds extends AbstractTestElement implements SampleListener, NoThreadClone {
    private static final long serialVersionUID = 1L;

    public final transient List<String> all = new CopyOnWriteArrayList<>();

    @Override
    public void sampleOccurred(SampleEvent event) {
        SampleResult result = event.getResult();
        all.add(result.getSampleLabel() + (result.isSuccessful() ? "" : ": " + kindOf(result)));
    }

    private static ErrorKind kindOf(SampleResult failed) {
        return failed instanceof Precise precise
                ? precise.errorKind().orElseThrow()
                : ErrorKind.ofSample(failed.getResponseCode(), failed.getResponseMessage(), false);
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}
}
