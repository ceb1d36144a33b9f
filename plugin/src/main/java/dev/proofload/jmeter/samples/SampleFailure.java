package dev.proofload.jmeter.samples;

import dev.proofload.jmeter.internals.JMeterTexts;
import dev.proofload.results.ErrorKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;

/** Why a result of any sampler failed. */
public final class SampleFailure {
    private SampleFailure() {}

    public static ErrorKind kind(SampleResult result) {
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

    /** What its assertions found wrong. */
    public static List<String> complaints(SampleResult result) {
        return Stream.of(result.getAssertionResults())
                .filter(assertion -> assertion.isFailure() || assertion.isError())
                .map(assertion -> Objects.toString(assertion.getFailureMessage(), ""))
                .toList();
    }

    public static boolean isUnavailability(ErrorKind kind, SampleResult result) {
        return kind.isUnavailability(
                Objects.toString(result.getResponseCode(), ""),
                Objects.toString(result.getResponseMessage(), ""),
                complaints(result));
    }

    /** The status, and what an assertion said about it. */
    public static String describe(SampleResult result) {
        String assertion = result.getFirstAssertionFailureMessage();
        return assertion == null ? status(result) : status(result) + "\n" + assertion;
    }

    public static String status(SampleResult result) {
        return JMeterTexts.withoutNetworkLead(
                        StringUtils.joinWith(" ", result.getResponseCode(), result.getResponseMessage()))
                .strip();
    }
}
