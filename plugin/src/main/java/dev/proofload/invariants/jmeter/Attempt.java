package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.samples.Precise;
import dev.proofload.results.ErrorKind;
import dev.proofload.stores.Outcome;
import dev.proofload.stores.OutcomeRules;
import dev.proofload.stores.jmeter.SampleReplies;
import io.grpc.Status;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jmeter.samplers.SampleResult;

/** One sending of an operation's request, and what its reply says. */
record Attempt(SampleResult result, Answer answer) {
    private static final Set<String> NO_SUCH_KEY = Set.of("404", "410", Status.Code.NOT_FOUND.name());
    private static final Set<String> GRPC_ERRORS = Stream.of(Status.Code.values())
            .filter(code -> code != Status.Code.OK)
            .map(Status.Code::name)
            .collect(Collectors.toUnmodifiableSet());

    enum Answer {
        ACKNOWLEDGED(Outcome.ACKNOWLEDGED),
        /** To a step that only reads: there is nothing under its key. */
        ABSENT(Outcome.ACKNOWLEDGED),
        REFUSED(Outcome.REFUSED),
        NEVER_SENT(Outcome.REFUSED),
        /** A reply that failed its checks. Sending again would only hide it. */
        WRONG(Outcome.UNKNOWN),
        UNKNOWN(Outcome.UNKNOWN);

        final Outcome outcome;

        Answer(Outcome outcome) {
            this.outcome = outcome;
        }
    }

    /** Call before any assertion has seen the result. */
    static Attempt of(SampleResult result, OutcomeRules rules, boolean onlyReads) {
        OutcomeRules.Reply reply = SampleReplies.of(result);
        ErrorKind failure =
                result instanceof Precise precise ? precise.errorKind().orElse(null) : null;
        // Without a reply, a screen still shows what an earlier one said.
        boolean replied = failure == null || failure == ErrorKind.STATUS || failure.isUsuallyWrongAnswer();
        // A step may expect an error, which acknowledges nothing.
        boolean ok = reply.ok() && !isError(reply.code());
        Answer answer = switch (rules.classify(
                new OutcomeRules.Reply(reply.code(), ok, reply.neverSent(), replied ? reply.body() : () -> ""))) {
            case ACKNOWLEDGED -> Answer.ACKNOWLEDGED;
            case REFUSED -> reply.neverSent() ? Answer.NEVER_SENT : Answer.REFUSED;
            case UNKNOWN -> {
                if (onlyReads && NO_SUCH_KEY.contains(reply.code())) {
                    yield Answer.ABSENT;
                }
                yield failure != null && (failure.isUsuallyWrongAnswer() || failure == ErrorKind.BAD_SETTING)
                        ? Answer.WRONG
                        : Answer.UNKNOWN;
            }
        };
        return new Attempt(result, answer);
    }

    String code() {
        return Objects.toString(result.getResponseCode(), "");
    }

    private static boolean isError(String code) {
        return (code.length() == 3 && (code.charAt(0) == '4' || code.charAt(0) == '5')) || GRPC_ERRORS.contains(code);
    }
}
