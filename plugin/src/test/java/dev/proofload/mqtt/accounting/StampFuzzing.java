package dev.proofload.mqtt.accounting;

import static org.assertj.core.api.Assertions.assertThat;

/** Whatever a broker delivers, and whatever a plan publishes. */
public final class StampFuzzing {
    private static final Stamp OURS = new Stamp(7, 3, 12, 99);

    private StampFuzzing() {}

    public static void read(byte[] payload) {
        if (Stamp.in(payload) == null) {
            assertThat(Stamp.without(payload)).isEqualTo(payload);
        } else {
            assertThat(Stamp.without(payload)).hasSizeLessThan(payload.length);
        }
        // A plan may publish what it received, so a payload can hold an earlier stamp.
        assertThat(Stamp.in(OURS.into(payload))).isEqualTo(OURS);
    }
}
