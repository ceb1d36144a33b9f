package dev.proofload.load.jmeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.testing.Engine;
import java.util.stream.IntStream;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CycleFunctionTest {
    @BeforeAll
    static void boot() {
        Engine.boot();
    }

    @Test
    void itStartsAgainAfterTheLength() {
        assertThat(IntStream.rangeClosed(1, 7).mapToObj(number -> cycle(number + ",3")))
                .containsExactly("1", "2", "3", "1", "2", "3", "1");
    }

    @Test
    void aLengthOfNoneIsRefused() {
        assertThatThrownBy(() -> cycle("1,0")).hasMessageContaining("__cycle, argument 2");
    }

    private static String cycle(String arguments) {
        return new CompoundVariable("${__cycle(" + arguments + ")}").execute();
    }
}
