package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShownTrafficTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "https://ann:pw1234@shop.test:8443/cart?x=1|https://shop.test:8443",
                "https://sometoken@shop.test|https://shop.test",
                "https://social.test:8443/@ann|https://social.test:8443",
                "jdbc:postgresql://db:5432/shop?user=a@b&password=pw1234|jdbc:postgresql://db:5432/shop",
                "jdbc:sqlserver://db:1433;user=sa;password=pw1234|jdbc:sqlserver://db:1433",
                "jdbc:oracle:thin:scott/tiger@db:1521:orcl|jdbc:oracle:thin:@db:1521:orcl",
                "tcp://[::1]:1883|tcp://[::1]:1883"
            })
    void aServerIsNamedWithoutCredentials(String address, String shown) {
        assertThat(ShownTraffic.server(address, new Secrets())).isEqualTo(shown);
    }

    @Test
    void everyCookieAndEachSecretFieldIsMaskedAndTheRestStays() {
        String shown = ShownTraffic.message("""
                authorization: Digest response="s3cr"
                X-Api-Key: s3cr
                Cookie: a=s3cr; theme=s3cr
                Set-Cookie: id=s3cr; Path=/
                Accept: $1 text/html

                <input type="hidden" name="_csrf" value="s3cr-s3cr"><input name="city" value="Cork">
                Content-Disposition: form-data; name="password"\r
                \r
                s3cr\r
                {"password":"s3cr"}""", 4000, new Secrets());

        assertThat(shown)
                .doesNotContain("s3cr")
                .contains("Cookie: a=****; theme=****", "id=****; Path=/", "Accept: $1 text/html", "value=\"Cork\"");
    }

    @Test
    void aSecretAtTheCutLeavesNoHalf() {
        Secrets secrets = new Secrets();
        secrets.add("correct-horse-battery");

        assertThat(ShownTraffic.message("x".repeat(85) + " correct-horse-battery " + "y".repeat(1 << 20), 100, secrets))
                .hasSize(100)
                .doesNotContain("correct");
    }
}
