package dev.proofload.jmeter.network;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.internals.StockClient;
import dev.proofload.run.Run;
import java.util.Set;
import org.apache.jmeter.processor.PreProcessor;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerFactory;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.testelement.AbstractTestElement;
import org.apache.jmeter.util.JMeterUtils;

/**
 * Gives one of JMeter's HTTP Requests a {@link FaultyStockClient}. It waits for the first sample, since only then are
 * the HTTP Request Defaults merged in. Public, since JMeter makes each user's copy.
 */
public final class StockClientChoice extends AbstractTestElement implements PreProcessor {
    private static final long serialVersionUID = 1L;

    private static final Set<String> HTTP_CLIENT_4 =
            Set.of(HTTPSamplerFactory.IMPL_HTTP_CLIENT4, HTTPSamplerFactory.IMPL_HTTP_CLIENT3_1);

    @Override
    public void process() {
        if (!(getThreadContext().getCurrentSampler() instanceof HTTPSamplerProxy sampler)
                || StockClient.of(sampler).isPresent()
                || "file".equals(sampler.getProtocol())) {
            return;
        }
        Run run = CurrentRun.current();
        String client = sampler.getImplementation();
        if (!HTTP_CLIENT_4.contains(client.isBlank() ? HTTPSamplerFactory.DEFAULT_CLASSNAME : client)) {
            run.report(FaultReach.unreached("HTTP Requests whose implementation is not HttpClient4"));
        } else if (JMeterUtils.getPropDefault("httpclient.socket.http.cps", 0) > 0) {
            run.report(FaultReach.unreached("HTTP Requests while httpclient.socket.http.cps is set"));
        } else {
            StockClient.choose(sampler, new FaultyStockClient(sampler, UserNetwork.ofCaller(run)));
            if (sampler.isImageParser() && sampler.isConcurrentDwn()) {
                run.report(FaultReach.unreached("the connections that parallel downloads of embedded resources open"));
            }
        }
    }
}
