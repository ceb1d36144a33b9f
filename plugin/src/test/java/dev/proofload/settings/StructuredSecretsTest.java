package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructuredSecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"tokens\": [\"@\", \"@\"], \"user\": \"ann\"}",
                "{\"credentials\": {\"all\": [{\"first\": \"@\"}], \"hint\": \"a } b\", \"last\": \"@\"}, \"user\": \"ann\"}",
                "{\"refreshToken\": [\"@",
                "[{\"name\": \"password\", \"value\": \"@\"}, {\"name\": \"user\", \"value\": \"ann\"}]",
                "{\"value\": \"@\", \"type\": \"password\"}",
                "<input type=hidden value=\"@\" name=\"_csrf\"><input name=user value=ann>",
                "<INPUT name='authenticity_token'\n  value='@'>",
                "<input name=token value=@>",
                "<meta content=\"@\" name=\"csrf-token\">"
            })
    void aSecretIsMaskedWhereverItsNameStands(String text) {
        assertThat(new Secrets().mask(text.replace("@", "k3y5ecret9"))).isEqualTo(text.replace("@", Secrets.MASK));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"errors\": {\"password\": [\"is too short\"]}, \"items\": [\"lamp\"]}",
                "{\"type\": \"token\", \"content\": \"Hello\"}",
                "<meta name=\"viewport\" content=\"width=device-width\"><input type=password value=\"\">"
            })
    void whatExplainsAFailureStays(String text) {
        assertThat(new Secrets().mask(text)).isEqualTo(text);
    }
}
