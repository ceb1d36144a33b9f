package dev.proofload.jmeter.samples;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.measures.FailedExchange;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.ShownTraffic;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.util.BeanShellTestElement;
import org.apache.jmeter.util.ScriptingTestElement;

/** What a result of any sampler sent and got back, as text. The last part of each is the body. */
public final class SampleTraffic {
    /** Many headers must leave room for the body. */
    private static final int LONGEST_HEAD = FailedExchange.LONGEST / 2;

    private SampleTraffic() {}

    /** Not masked. */
    public static List<String> request(SampleResult result) {
        if (result instanceof HTTPSampleResult http) {
            return parts(
                    http.getHTTPMethod() + " " + http.getUrlAsString(),
                    http.getRequestHeaders(),
                    StringUtils.isEmpty(http.getCookies()) ? "" : "Cookie: " + http.getCookies(),
                    http.getQueryString());
        }
        return parts(result.getRequestHeaders(), result.getSamplerData());
    }

    /** Not masked. */
    public static List<String> reply(SampleResult result) {
        String headers = StringUtils.defaultString(result.getResponseHeaders());
        String message = StringUtils.removeStart(result.getResponseMessage(), Role.BACKGROUND_MESSAGE);
        return parts(
                headers.startsWith("HTTP/") ? "" : StringUtils.joinWith(" ", result.getResponseCode(), message),
                headers,
                SampleResult.BINARY.equals(result.getDataType())
                        ? "(" + result.getResponseData().length + " bytes)"
                        : result.getResponseDataAsString());
    }

    /**
     * Masked and bounded, for a report. Call on the user's thread. JMeter gives a stack trace in place of a missing reply, and
     * a script's source, in which masking finds no password, as its request. Neither is shown.
     */
    public static FailedExchange ofFailure(SampleResult result, Secrets secrets) {
        boolean screen = result instanceof Precise precise && precise.holdsScreen();
        boolean unanswered = StringUtils.startsWith(result.getResponseCode(), ErrorKind.NETWORK_FAILURE);
        List<String> reply = screen ? parts(result.getResponseDataAsString()) : unanswered ? parts("") : reply(result);
        Sampler sampler = JMeterContextService.getContext().getCurrentSampler();
        boolean script = sampler instanceof ScriptingTestElement || sampler instanceof BeanShellTestElement;
        List<String> request = script && !(result instanceof HTTPSampleResult) ? parts("") : request(result);
        return new FailedExchange(result.getEndTime(), shown(request, secrets), shown(reply, secrets), screen);
    }

    private static String shown(List<String> parts, Secrets secrets) {
        String head = parts.subList(0, parts.size() - 1).stream()
                .filter(part -> !part.isBlank())
                .map(String::strip)
                .collect(Collectors.joining("\n"));
        return ShownTraffic.message(head, LONGEST_HEAD, secrets) + "\n\n"
                + ShownTraffic.message(parts.get(parts.size() - 1), FailedExchange.LONGEST, secrets);
    }

    private static List<String> parts(String... texts) {
        return Stream.of(texts).map(StringUtils::defaultString).toList();
    }
}
