package dev.proofload.distributed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineAddressTest {
    @Test
    void everyAddressButOneNeedsTls() {
        assertThat(EngineAddress.parseAll("127.0.0.1:1099, 127.0.0.2:1099,[::1]:1100"))
                .extracting(EngineAddress::needsTls)
                .containsExactly(false, true, true);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "''|HOST:PORT",
                "127.0.0.1|HOST:PORT",
                "127.0.0.1:70000|70000",
                "127.0.0.1:1,localhost:1|named twice"
            })
    void aListThatCannotBeUsedIsExplained(String text, String explanation) {
        assertThatThrownBy(() -> EngineAddress.parseAll(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(explanation);
    }

    @Test
    void aKeystoreThatIsMissingOrIsNoneIsExplained(@TempDir Path folder) throws IOException {
        Optional<EngineAddress> engine = Optional.of(EngineAddress.parse("127.0.0.2:1099"));
        Map<String, String> text = new HashMap<>(Map.of(
                RmiTls.KEYSTORE,
                Files.writeString(folder.resolve("text"), "text").toString()));

        assertThatThrownBy(() -> RmiTls.settle(new HashMap<>(Map.of("server.rmi.ssl.disable", "true")), engine))
                .hasMessageContainingAll("127.0.0.2:1099 needs TLS", "proofload keystore");
        assertThatThrownBy(() -> RmiTls.settle(text, engine)).hasMessageContaining("Cannot open the keystore");
    }
}
