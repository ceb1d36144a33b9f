package dev.proofload.http.jmeter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.net.Origin;
import dev.proofload.net.Proxies;
import dev.proofload.testing.Engine;
import dev.proofload.testing.SavedProperties;
import org.apache.jmeter.util.JMeterUtils;
import org.junit.jupiter.api.Test;

class GeneralProxyTest {
    @Test
    void theMonitorAndReadersReachLoopbackWithoutTheRunsProxy() {
        Engine.boot();
        SavedProperties before = new SavedProperties();
        JMeterUtils.setProperty("http.proxyHost", "proxy.test");
        try {
            GeneralProxy.tellJMeter();

            assertThat(Proxies.JAVA.forServer(new Origin(false, "shop.test", 80)))
                    .isPresent();
            assertThat(Proxies.JAVA.forServer(new Origin(false, "localhost", 80)))
                    .isEmpty();
            assertThat(Proxies.JAVA.forServer(new Origin(false, "127.0.0.1", 80)))
                    .isEmpty();
        } finally {
            JMeterUtils.getJMeterProperties().remove("http.proxyHost");
            before.restore();
        }
        assertThat(GeneralProxy.find()).isEmpty();
    }
}
