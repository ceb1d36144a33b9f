package dev.proofload.jmeter.checks;

import dev.proofload.expect.ReplyContent;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.settings.Secrets;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;

/** The reply that a result holds. */
public class ResultContent implements ReplyContent {
    private final SampleResult result;

    public ResultContent(SampleResult result) {
        this.result = result;
    }

    @Override
    public byte[] body() {
        return result.getResponseData();
    }

    @Override
    public String text() {
        return result.getResponseDataAsString();
    }

    @Override
    public List<String> headers(String name) {
        String start = name + ":";
        return result.getResponseHeaders()
                .lines()
                .filter(line -> StringUtils.startsWithIgnoreCase(line, start))
                .map(line -> line.substring(start.length()).strip())
                .toList();
    }

    @Override
    public String status() {
        return result.getResponseCode();
    }

    @Override
    public Secrets secrets() {
        UserSecrets.learnFrom(result);
        return CurrentRun.current().secrets();
    }
}
