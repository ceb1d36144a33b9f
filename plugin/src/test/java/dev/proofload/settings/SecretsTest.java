package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Accept: text/html\\nAuthorization: Bearer hush\\nX: y  | Accept: text/html\\nAuthorization: ****\\nX: y
        cookie: id=hush; theme=dark                            | cookie: ****
        token-bin: aHVzaA==                                    | token-bin: ****
        {"user": "adam", "password": "hu\\"sh"}                | {"user": "adam", "password": "****"}
        user=adam&password=hush                                | user=adam&password=****
        jdbc:sqlserver://db;user=adam;pwd=hush;a=true          | jdbc:sqlserver://db;user=adam;pwd=****;a=true
        https://adam:hush@shop.test:8443/?api_key=more&q=book  | https://adam:****@shop.test:8443/?api_key=****&q=book
        https://shop.test:8443/tokens?page=1000                | https://shop.test:8443/tokens?page=1000
        Get token: p95 < 500ms                                 | Get token: p95 < 500ms
        """)
    void aSecretInsideASettingIsMaskedAndNothingElse(String setting, String shown) {
        Secrets secrets = new Secrets();

        secrets.add("setting", setting);

        assertThat(secrets.mask(setting)).isEqualTo(shown);
    }
}
