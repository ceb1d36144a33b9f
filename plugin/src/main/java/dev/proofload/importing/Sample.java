package dev.proofload.importing;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;

/** One row of a JMeter result file. Readers fill the same one again and again, since files have millions. */
final class Sample {
    static final long UNKNOWN = -1;

    long startMillis = UNKNOWN;
    long elapsed;
    String label = "";
    String code = "";
    String message = "";
    String thread = "";
    String failureMessage = "";
    /** What the file has of a failed sample's request, a line for each part; of a success, at most its address. It may name the secrets in the messages. */
    String request = "";

    /** What the file has of a failed sample's reply. */
    String reply = "";

    boolean success = true;
    long receivedBytes;
    long sentBytes;
    long users = UNKNOWN;
    /** How many samples the row stands for. {@code elapsed} is then the sum of their times. */
    long count = 1;

    long errors = UNKNOWN;
    /** A transaction's pauses, which its elapsed time leaves out. */
    long idle = UNKNOWN;
    /** Whether it is a transaction whose steps are known to be the rows after it. */
    boolean stepsFollow;

    ErrorKind errorKind() {
        return ErrorKind.ofSample(code, message, !failureMessage.isEmpty());
    }

    Role role() {
        return Role.ofMessage(message);
    }

    /** Brings {@code count}, {@code errors} and {@code success} into agreement, never at the cost of a failure. */
    void settleCounts() {
        if (errors == UNKNOWN) {
            errors = success ? 0 : count;
        }
        errors = Math.max(errors, success ? 0 : 1);
        count = Math.max(count, errors);
        success = errors == 0;
    }

    long endMillis() {
        return startMillis + (count > 1 ? elapsed / count : elapsed);
    }
}
