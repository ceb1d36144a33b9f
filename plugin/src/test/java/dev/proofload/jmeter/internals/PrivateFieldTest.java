package dev.proofload.jmeter.internals;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PrivateFieldTest {
    /** A run does not say when one that only saves memory is missing. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LAUNCHER_LOADER")
    void theShippedJMeterHasIt(PrivateField field) {
        assertThat(field.exists()).isTrue();
    }
}
