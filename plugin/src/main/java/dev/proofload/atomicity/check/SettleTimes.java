package dev.proofload.atomicity.check;

/**
 * How long a system may take, in milliseconds.
 *
 * @param settle until an acknowledged write should be visible
 * @param recovery without any change, until what stands is final
 */
public record SettleTimes(long settle, long recovery) {
    public SettleTimes {
        recovery = Math.max(recovery, settle);
    }

    long utmost() {
        return 10 * recovery;
    }
}
