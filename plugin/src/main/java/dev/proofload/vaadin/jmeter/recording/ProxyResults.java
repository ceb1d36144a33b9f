package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.har.RecordedRequest;
import dev.proofload.har.Recording;
import dev.proofload.vaadin.protocol.Links;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;

/** Reads the results that JMeter's proxy delivers as a recording's exchanges. */
final class ProxyResults {
    private ProxyResults() {}

    static void add(Recording recording, int number, HTTPSampleResult result) {
        URI url = Links.resolve(URI.create("http://localhost/"), result.getUrlAsString());
        String type = Objects.toString(result.getContentType(), "");
        if (RecordedRequest.isStatic(url, type)) {
            return;
        }
        Map<String, String> headers = new HashMap<>();
        result.getRequestHeaders()
                .lines()
                .forEach(line -> recording.keepHeader(
                        headers,
                        StringUtils.substringBefore(line, ":"),
                        StringUtils.substringAfter(line, ":").strip()));
        recording.keepHeader(headers, "cookie", result.getCookies());
        byte[] body = result.getResponseData();
        int status = NumberUtils.toInt(result.getResponseCode());
        boolean isRead = status > 0 && body.length > 0 && RecordedRequest.isReplyRead(url.toString(), type);
        recording.add(new RecordedRequest(
                number,
                result.getStartTime(),
                result.getEndTime(),
                result.getHTTPMethod(),
                url,
                headers,
                result.getHTTPMethod().equals("GET") ? null : recording.keep(result.getQueryString()),
                status,
                type,
                isRead ? recording.keep(new String(body, StandardCharsets.UTF_8)) : null,
                List.of()));
    }
}
