package dev.proofload.jmeter;

import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.net.LoopbackServer;
import dev.proofload.net.tls.TlsWarmStart;
import dev.proofload.run.generator.WarmStart;
import java.io.IOException;
import java.util.List;
import javax.script.ScriptException;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.config.Registry;
import org.apache.http.config.RegistryBuilder;
import org.apache.http.conn.socket.ConnectionSocketFactory;
import org.apache.http.conn.socket.PlainConnectionSocketFactory;
import org.apache.http.impl.client.BasicResponseHandler;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.impl.conn.PoolingHttpClientConnectionManager;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.StringProperty;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.util.JSR223TestElement;

/** The {@link WarmStart} of JMeter's own elements. No script of the plan runs, and no field is evaluated. */
final class StockWarmStart {
    private static final int TIMEOUT_MILLIS = 10_000;

    /** It has what most scripts have: a closure, a text with a value in it, and calls. */
    private static final String SCRIPT = "[a: 1].collect { name, value -> \"$name=${value + 1}\" }.join(',').size()";

    private StockWarmStart() {}

    static void add(WarmStart warmStart) {
        List<TestElement> elements = RunningPlan.current().all(TestElement.class);
        if (elements.stream().anyMatch(StockWarmStart::isGroovy)) {
            warmStart.add("Groovy", StockWarmStart::script);
        }
        if (elements.stream().anyMatch(HTTPSamplerBase.class::isInstance)) {
            warmStart.add("JMeter's HTTP Request", StockWarmStart::request);
            if (elements.stream().anyMatch(StockWarmStart::namesHttps)
                    || JMeterContextService.getContext().getVariables().entrySet().stream()
                            .anyMatch(variable -> isHttps(variable.getValue()))) {
                warmStart.add("TLS", TlsWarmStart::run);
            }
        }
    }

    private static boolean isGroovy(TestElement element) {
        return element instanceof JSR223TestElement
                && !(element.getProperty("scriptLanguage") instanceof StringProperty language
                        && !language.getStringValue().matches("(?i)groovy|"));
    }

    private static boolean namesHttps(TestElement element) {
        return List.of(HTTPSamplerBase.PROTOCOL, HTTPSamplerBase.PATH).stream()
                .anyMatch(name ->
                        element.getProperty(name) instanceof StringProperty text && isHttps(text.getStringValue()));
    }

    private static boolean isHttps(Object value) {
        return value instanceof String text && text.regionMatches(true, 0, "https", 0, "https".length());
    }

    private static void script() throws ScriptException {
        JSR223TestElement.getInstance().getEngineByName("groovy").eval(SCRIPT);
    }

    /** With the library alone: JMeter's own class would take the plan's proxy, and read its settings before a setUp group has made them. */
    private static void request() throws IOException {
        RequestConfig bounded = RequestConfig.custom()
                .setConnectTimeout(TIMEOUT_MILLIS)
                .setSocketTimeout(TIMEOUT_MILLIS)
                .build();
        Registry<ConnectionSocketFactory> plain = RegistryBuilder.<ConnectionSocketFactory>create()
                .register("http", PlainConnectionSocketFactory.INSTANCE)
                .build();
        try (LoopbackServer server = LoopbackServer.http();
                CloseableHttpClient client = HttpClients.custom()
                        .setConnectionManager(new PoolingHttpClientConnectionManager(plain))
                        .setDefaultRequestConfig(bounded)
                        .build()) {
            client.execute(new HttpGet(server.url()), new BasicResponseHandler());
        }
    }
}
