package dev.proofload.bench.listener;

import java.util.concurrent.ThreadLocalRandom;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** Does nothing, and reports times that vary as a server's do, so that histograms and summaries have work to do. */
public final class NoOpSampler extends AbstractSampler {
    private static final long serialVersionUID = 1L;

    @Override
    public SampleResult sample(@Nullable Entry entry) {
        SampleResult result = new SampleResult();
        result.setSampleLabel("No-op");
        long millis = Math.round(20 * Math.exp(0.6 * ThreadLocalRandom.current().nextGaussian()));
        result.setStampAndTime(System.currentTimeMillis(), millis);
        result.setResponseOK();
        return result;
    }
}
