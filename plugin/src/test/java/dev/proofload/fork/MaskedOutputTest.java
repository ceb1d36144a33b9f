package dev.proofload.fork;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class MaskedOutputTest {
    @Test
    void aSecretThatArrivesInPiecesIsMaskedAndAFlushShowsAnUnfinishedLine() {
        Secrets secrets = new Secrets();
        secrets.add("hush-4711");
        ByteArrayOutputStream shown = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(new MaskedOutput(shown, secrets), false, StandardCharsets.UTF_8);

        out.println("é hush-4711".repeat(3000));
        "hush-4711\nprogress".chars().forEach(out::write);
        out.flush();

        assertThat(shown.toString(StandardCharsets.UTF_8))
                .isEqualToNormalizingNewlines("é ****".repeat(3000) + "\n****\nprogress");
    }
}
