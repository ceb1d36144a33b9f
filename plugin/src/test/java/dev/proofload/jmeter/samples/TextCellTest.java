package dev.proofload.jmeter.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Secrets;
import org.junit.jupiter.api.Test;

class TextCellTest {
    @Test
    void aRepeatedTextIsMaskedOnceItsSecretIsKnown() {
        Secrets secrets = new Secrets();
        TextCell cell = new TextCell();
        String text = "/a/given-1234/learnt-5678";

        assertThat(cell.encode(text, secrets)).asString().isEqualTo(text);
        secrets.add("given-1234");
        assertThat(cell.encode(text, secrets)).asString().isEqualTo("/a/****/learnt-5678");
        secrets.learn().named("token", "learnt-5678");
        assertThat(cell.encode(text, secrets)).asString().isEqualTo("/a/****/****");
        assertThat(cell.encode(null, secrets)).isEmpty();
    }
}
