package dev.proofload.system.docs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShownOutputTest {
    private static final String CONSOLE = """
              Total  1,200  0  12.5 ms
            Limits
            PASS  shop: 1,200 samples in 2 s, 0 errors. More.
            """;

    @Test
    void numbersUnitsSpacingAndWhatIsLeftOutMayDiffer() {
        assertThat(ShownOutput.firstMissing("Total 7 0 0 s\nLimits\nPASS …: 1 sample in 0.4 s, 0 errors.", CONSOLE))
                .isEmpty();
    }

    @Test
    void wordsTheirOrderAndZeroMayNot() {
        assertThat(ShownOutput.firstMissing("FAIL  shop", CONSOLE)).contains("FAIL  shop");
        assertThat(ShownOutput.firstMissing("PASS\nLimits", CONSOLE)).contains("Limits");
        assertThat(ShownOutput.firstMissing("2 s, 3 errors", CONSOLE)).isPresent();
        assertThat(ShownOutput.firstMissing("shop: 0 samples", CONSOLE)).isPresent();
    }
}
