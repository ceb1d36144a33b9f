package dev.proofload.stores.jmeter;

import dev.proofload.jmeter.samples.Precise;
import dev.proofload.results.ErrorKind;
import dev.proofload.stores.OutcomeRules;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;

/** What any sampler's result says of the write that it made. */
public final class SampleReplies {
    /** The SQL states of a connection that could not be made, as a JDBC sampler's code starts. */
    private static final String[] NOT_CONNECTED = {"08001 ", "08004 "};

    private SampleReplies() {}

    /** Never from {@code isSuccessful()}, which a duration assertion can flip for a write that committed. */
    public static OutcomeRules.Reply of(SampleResult result) {
        String code = Objects.toString(result.getResponseCode(), "");
        Optional<ErrorKind> failure = result instanceof Precise precise ? precise.errorKind() : Optional.empty();
        boolean ok = result instanceof Precise ? failure.isEmpty() : code.length() == 3 && code.charAt(0) == '2';
        // After a redirect, or in a step of several requests, a refused connection may not have been the first.
        boolean neverSent = !ok
                && result.getSubResults().length == 0
                && (code.startsWith(ErrorKind.NETWORK_FAILURE)
                        ? ErrorKind.ofException(code + " " + result.getResponseMessage())
                                .isBeforeSending()
                        : StringUtils.startsWithAny(code, NOT_CONNECTED)
                                || (result.getSentBytes() == 0
                                        && failure.filter(ErrorKind::isBeforeSending)
                                                .isPresent()));
        return new OutcomeRules.Reply(code, ok, neverSent, result::getResponseDataAsString);
    }
}
