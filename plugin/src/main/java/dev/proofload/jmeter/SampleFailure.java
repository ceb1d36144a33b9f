package dev.proofload.jmeter;

import dev.proofload.results.ErrorKind;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;

/** Why a result of any sampler failed. */
final class SampleFailure {
    private SampleFailure() {}

    static ErrorKind kind(SampleResult result) {
        if (result instanceof Precise precise) {
            return precise.errorKind().orElse(ErrorKind.ASSERTION);
        }
        boolean assertionFailed = Stream.of(result.getAssertionResults())
                .anyMatch(assertion -> assertion.isFailure() || assertion.isError());
        return ErrorKind.ofSample(
                Objects.toString(result.getResponseCode(), ""),
                Objects.toString(result.getResponseMessage(), ""),
                assertionFailed);
    }

    /** The status, and what an assertion said about it. */
    static String describe(SampleResult result) {
        String status = StringUtils.joinWith(" ", result.getResponseCode(), result.getResponseMessage())
                .replaceAll("Non HTTP response (code|message): ", "")
                .strip();
        String assertion = result.getFirstAssertionFailureMessage();
        return assertion == null ? status : status + "\n" + assertion;
    }
}
