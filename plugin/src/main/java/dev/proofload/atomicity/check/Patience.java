package dev.proofload.atomicity.check;

/**
 * How long a system may take, in milliseconds.
 *
 * @param settle until an acknowledged write should be visible
 * @param recovery without any change, until what stands is final
 */
public record Patience(long settle, long recovery) {
    public Patience {
        recovery = Math.max(recovery, settle);
    }

    long utmost() {
        return 10 * recovery;
    }
}
