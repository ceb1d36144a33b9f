package dev.proofload.jmeter.recorder;

import dev.proofload.jmeter.samples.SampleFailure;
import dev.proofload.results.Finding;
import dev.proofload.settings.Secrets;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.PostThreadGroup;

/** Words the failure of a step before or after the load, which no table shows. */
final class SetUpFailure {
    private static final int LONGEST = 1000;

    private SetUpFailure() {}

    static Finding of(SampleResult result, AbstractThreadGroup group, Secrets secrets) {
        boolean after = group instanceof PostThreadGroup;
        String checks = Stream.of(result.getAssertionResults())
                .filter(check -> check.isFailure() || check.isError())
                .map(SetUpFailure::describe)
                .collect(Collectors.joining("\n"));
        String status = SampleFailure.status(result);
        String why = checks.isEmpty()
                ? ": " + status
                : " a check: " + checks + (status.isEmpty() ? "" : "\nThe step's status was " + status);
        return Finding.fail(
                after ? Finding.TEAR_DOWN_FAILED : Finding.SET_UP_FAILED,
                "The " + (after ? "tearDown" : "setUp") + " step \"" + result.getSampleLabel() + "\" in \""
                        + group.getName() + "\" failed" + StringUtils.abbreviate(secrets.mask(why), LONGEST));
    }

    private static String describe(AssertionResult check) {
        String message = StringUtils.defaultString(check.getFailureMessage()).strip();
        return StringUtils.isBlank(check.getName()) ? message : "\"" + check.getName() + "\": " + message;
    }
}
