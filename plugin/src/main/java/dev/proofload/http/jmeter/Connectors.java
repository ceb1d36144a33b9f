package dev.proofload.http.jmeter;

import dev.proofload.http.HttpMeters;
import dev.proofload.http.SharedFields;
import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.Proxies;
import dev.proofload.net.client.Connector;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase.SourceType;
import org.apache.jmeter.util.JMeterUtils;

/** What a run's HTTP users share: a connector for each set of settings, with JMeter's properties applied. Thread-safe. */
final class Connectors {
    /** Settings that differ for each sample, such as a rotating proxy's login, must not fill the heap. */
    private static final int MOST = 1024;

    /** They change what JMeter's own client puts on the wire. */
    private static final List<String> IGNORED_PROPERTIES = List.of(
            "httpclient.socket.http.cps",
            "httpclient.socket.https.cps",
            "httpclient.version",
            "httpclient4.retrycount",
            "https.cipherSuites",
            "https.default.protocol",
            "https.socket.protocols",
            "http.proxyDomain");

    private final Run run;
    private final HttpMeters meters;
    private final Map<Key, Connector> known = new HashMap<>();
    private final AtomicBoolean unverifiedTold = new AtomicBoolean();

    private record Key(ClientSettings settings, NetworkFaults faults) {}

    private Connectors(Run run) {
        this.run = run;
        meters = new HttpMeters(run.meters());
        for (String name : IGNORED_PROPERTIES) {
            if (!JMeterUtils.getPropDefault(name, "").matches("0?")) {
                run.report(Finding.note(
                        "http-property-ignored",
                        "The property " + name + " acts only on JMeter's own HTTP Requests, and not on Proofload's"
                                + " or on Vaadin Steps."));
            }
        }
    }

    static Connectors of(Run run) {
        return run.resource(Connectors.class, "", () -> new Connectors(run));
    }

    /** What the parameters alone add to each request. */
    static SharedFields.Values parameters() {
        return SharedFields.Values.read(
                Settings.of(
                        field -> {
                            String text = JMeterUtils.getPropDefault(field.parameter(), field.missingText());
                            return field.isAsWritten() ? TextTemplate.escape(text) : text;
                        },
                        field -> "The parameter " + field.parameter()),
                Variables.of(Map.of()));
    }

    HttpMeters meters() {
        return meters;
    }

    Connector forFields(Settings fields) {
        return with(settings(fields));
    }

    /** JMeter's properties fill in what the fields leave open. */
    static ClientSettings settings(Settings fields) {
        Proxies general = GeneralProxy.find().map(Proxies.class::cast).orElse(Proxies.NONE);
        ClientSettings settings = ClientSettings.read(fields, FieldValues::path, general);
        long lifetime = JMeterUtils.getPropDefault("httpclient4.time_to_live", 0L);
        if (settings.lifetime().isEmpty() && lifetime > 0) {
            settings = settings.withLifetime(Duration.ofMillis(lifetime));
        }
        String source = JMeterUtils.getPropDefault("httpclient.localaddress", "");
        if (settings.sourceAddresses().isEmpty() && !source.isEmpty()) {
            settings = settings.withSourceAddresses(List.of(StockDefaults.address(source, SourceType.HOSTNAME)));
        }
        return settings;
    }

    /** For the calling user. */
    Connector with(ClientSettings settings) {
        return connector(new Key(settings, UserNetwork.ofCaller(run)));
    }

    private synchronized Connector connector(Key key) {
        if (known.size() >= MOST) {
            known.clear();
        }
        return known.computeIfAbsent(key, absent -> new Connector(key.settings(), this::noteUnverified, key.faults()));
    }

    private void noteUnverified(String server, String reason) {
        if (!unverifiedTold.getAndSet(true)) {
            run.report(Finding.note(
                    "certificate-not-verified",
                    "The certificate of " + server + " is not trusted (" + reason + "), and requests were sent to it"
                            + " all the same. Give it as trustStore, set verifyCertificates=true to refuse it, or"
                            + " insecure=true to accept it."));
        }
    }
}
