package dev.proofload.jmeter.internals;

import java.util.Optional;
import org.apache.jmeter.protocol.http.sampler.HTTPAbstractImpl;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;

/** The client that one of JMeter's HTTP Requests makes at its first sample, and keeps. For that sampler's user. */
public final class StockClient {
    private StockClient() {}

    public static boolean canBeChosen() {
        return PrivateField.HTTP_CLIENT.exists();
    }

    public static Optional<HTTPAbstractImpl> of(HTTPSamplerProxy sampler) {
        return PrivateField.HTTP_CLIENT.read(sampler, HTTPAbstractImpl.class);
    }

    public static void choose(HTTPSamplerProxy sampler, HTTPAbstractImpl client) {
        PrivateField.HTTP_CLIENT.write(sampler, client);
    }
}
