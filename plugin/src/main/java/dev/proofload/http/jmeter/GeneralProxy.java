package dev.proofload.http.jmeter;

import dev.proofload.net.ProxySettings;
import java.util.Optional;
import org.apache.jmeter.util.JMeterUtils;

/** The proxy of a whole run: {@code http.proxyHost} and its like, from {@code -J}, JMeter's {@code -H}, or {@code -D}. */
public final class GeneralProxy {
    private GeneralProxy() {}

    static Optional<ProxySettings> find() {
        return ProxySettings.ofProperties(name -> JMeterUtils.getPropDefault(name, System.getProperty(name, "")));
    }

    /** JMeter's own requests look only among Java's properties, and only once. Call before any has been sent. */
    public static void tellJMeter() {
        if (JMeterUtils.getProperty("http.proxyHost") != null) {
            find().ifPresent(given -> {
                System.setProperty("http.proxyScheme", given.proxy().secure() ? "https" : "http");
                System.setProperty("http.proxyHost", given.proxy().host());
                System.setProperty(
                        "http.proxyPort", String.valueOf(given.proxy().port()));
                if (given.nonProxyHosts().isEmpty()) {
                    // With an empty value, Java would send the monitor's and readers' loopback requests to the proxy.
                    System.clearProperty("http.nonProxyHosts");
                } else {
                    System.setProperty("http.nonProxyHosts", String.join("|", given.nonProxyHosts()));
                }
            });
        }
    }
}
