package dev.proofload.settings;

/**
 * The secrets that one user holds at present. The run keeps only the latest of all users, so this is what ensures that a
 * user's own results are masked however many others there are. Only that user's thread touches it.
 */
public final class HeldSecrets {
    private static final int TABLE_BITS = 256;
    private static final int SPARE_BYTES = 2048;
    private static final long UNKNOWN = -1;

    private final SecretParts learner;
    private SecretValues values = new SecretValues(TABLE_BITS);
    private long mostBytes = UNKNOWN;

    public HeldSecrets(Secrets ofRun) {
        learner = new SecretParts(value -> {
            if (!values.contains(value) && ofRun.learn(value)) {
                values.add(value);
            }
        });
    }

    public SecretParts learn() {
        return learner;
    }

    /** Call between samples. True when the values had piled up and were dropped, so the present ones must be learnt again. */
    public boolean dropIfPiledUp() {
        if (values.isEmpty()) {
            return false;
        }
        if (mostBytes == UNKNOWN) {
            mostBytes = 2 * values.bytes() + SPARE_BYTES;
        }
        if (values.bytes() <= mostBytes) {
            return false;
        }
        values = new SecretValues(TABLE_BITS);
        mostBytes = UNKNOWN;
        return true;
    }

    SecretValues values() {
        return values;
    }
}
