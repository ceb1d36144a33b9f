package dev.proofload.importing;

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
    boolean success = true;
    long receivedBytes;
    long sentBytes;
    long users = UNKNOWN;

    Role role() {
        return Role.ofMessage(message);
    }

    long endMillis() {
        return startMillis + elapsed;
    }
}
