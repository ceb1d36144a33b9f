package dev.proofload.bench.vaadin;

import dev.proofload.bench.vaadin.Recorder.Exchange;
import dev.proofload.testing.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jmeter.extractor.RegexExtractor;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.protocol.http.gui.CookiePanel;
import org.apache.jmeter.protocol.http.gui.HeaderPanel;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.testelement.TestElement;

/**
 * The baseline: a recorded order as JMeter's own HTTP samplers. Each value that a request takes from an earlier reply
 * has a regular-expression extractor on that reply. It has no script, and only checks that the order was saved.
 */
final class ClassicReplay {
    private static final String NUMBER = "(\\d+)";
    private static final String TOKEN = "([\\w-]+)";
    private static final String TAG = "\"node\":%s,\"type\":\"put\",\"key\":\"tag\",\"feat\":0,\"value\":\"%s\"";

    /** Where a request has a value, and where a reply gives it. */
    private static final Map<String, String> CORRELATIONS = Map.of(
            "(?<=_csrf=)[\\w-]+", "name=\"_csrf\" content=\"" + TOKEN,
            "(?<=\"csrfToken\":\")[\\w-]+", "\"Vaadin-Security-Key\":\"" + TOKEN,
            "(?<=v-uiId=)\\d+", "\"v-uiId\":" + NUMBER,
            "(?<=\"syncId\":)\\d+", "\"syncId\":" + NUMBER,
            "(?<=\"clientId\":)\\d+", "\"clientId\":" + NUMBER,
            "(?<=dynamic/resource/)\\d+/[\\w-]+", "dynamic/resource/(\\d+/[\\w-]+)");

    private final List<Exchange> recorded;
    private final List<List<Object>> children = new ArrayList<>();
    private final Map<List<Object>, String> variables = new HashMap<>();

    private ClassicReplay(List<Exchange> recorded) {
        this.recorded = recorded;
    }

    /** What goes into a thread group. */
    static Object[] of(List<Exchange> recorded, String address) {
        ClassicReplay replay = new ClassicReplay(recorded);
        List<HTTPSamplerProxy> samplers = new ArrayList<>();
        for (Exchange exchange : recorded) {
            samplers.add(replay.sampler(exchange, address));
        }
        List<Object> loop = new ArrayList<>(List.of(newCookiesEachLoop()));
        for (int index = 0; index < samplers.size(); index++) {
            loop.add(Plans.node(samplers.get(index), replay.children.get(index).toArray()));
        }
        return loop.toArray();
    }

    /** A sampler takes only a manager that names its panel. */
    static CookieManager newCookiesEachLoop() {
        CookieManager cookies = Plans.element(
                new CookieManager(), "Cookies", TestElement.GUI_CLASS + "=" + CookiePanel.class.getName());
        cookies.setClearEachIteration(true);
        return cookies;
    }

    private HTTPSamplerProxy sampler(Exchange exchange, String address) {
        HTTPSamplerProxy sampler = Plans.get("Request " + children.size(), address + correlated(exchange.path()));
        sampler.setMethod(exchange.method());
        sampler.setFollowRedirects(false);
        sampler.setResponseTimeout("30000");
        if (!exchange.body().isEmpty()) {
            sampler.setPostBodyRaw(true);
            sampler.addNonEncodedArgument("", correlated(exchange.body()), "");
        }
        HeaderManager headers = Plans.element(
                new HeaderManager(), "Headers", TestElement.GUI_CLASS + "=" + HeaderPanel.class.getName());
        exchange.headers().forEach((name, value) -> {
            if (!name.matches("(?i)cookie|host")) {
                headers.add(new Header(name, value));
            }
        });
        List<Object> own = new ArrayList<>(List.of(headers));
        if (exchange.reply().contains(" saved\"")) {
            own.add(Plans.bodyContains(" saved\""));
        }
        children.add(own);
        return sampler;
    }

    private String correlated(String request) {
        String text = request;
        for (Map.Entry<String, String> kind : CORRELATIONS.entrySet()) {
            text = replaced(
                    text,
                    kind.getKey(),
                    value -> extracted(kind.getValue(), value).orElseThrow());
        }
        return replaced(text, "(?<=\"node\":)\\d+", this::node);
    }

    /** A component is told by its tag and its place among those with that tag. The page's body has a fixed id. */
    private String node(String id) {
        Pattern tagged = Pattern.compile(TAG.formatted(id, TOKEN));
        for (int index = children.size() - 1; index >= 0; index--) {
            Matcher found = tagged.matcher(recorded.get(index).reply());
            if (found.find()) {
                return extracted(TAG.formatted(NUMBER, found.group(1)), id).orElseThrow();
            }
        }
        return id;
    }

    /** A variable that is taken from the latest reply that has the value. */
    private Optional<String> extracted(String regex, String value) {
        for (int index = children.size() - 1; index >= 0; index--) {
            int match = 1
                    + Pattern.compile(regex)
                            .matcher(recorded.get(index).reply())
                            .results()
                            .map(found -> found.group(1))
                            .toList()
                            .indexOf(value);
            if (match > 0) {
                List<Object> onReply = children.get(index);
                String name = "value" + variables.size();
                return Optional.of(variables.computeIfAbsent(List.of(index, regex, match), absent -> {
                    onReply.add(extractor(name, regex, match));
                    return "${" + name + "}";
                }));
            }
        }
        return Optional.empty();
    }

    private static RegexExtractor extractor(String name, String regex, int match) {
        RegexExtractor extractor = Plans.element(new RegexExtractor(), name);
        extractor.setRefName(name);
        extractor.setRegex(regex);
        extractor.setTemplate("$1$");
        extractor.setMatchNumber(match);
        return extractor;
    }

    private static String replaced(String text, String regex, UnaryOperator<String> replacement) {
        return Pattern.compile(regex)
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found.group())));
    }
}
