package dev.proofload.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.net.client.Connector;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientSettingsTest {
    private static ClientSettings read(Map<String, String> given) {
        return ClientSettings.read(
                Settings.of(field -> given.getOrDefault(field.key(), field.defaultText()), Field::key),
                Path::of,
                Proxies.NONE);
    }

    @Test
    void aNewElementHasTheDefaults() {
        assertThat(read(Map.of())).isEqualTo(ClientSettings.DEFAULT);
    }

    @ParameterizedTest
    @CsvSource({
        "http://LOCALHOST/, false",
        "http://a.shop.test/, false",
        "https://b.corp.test/, false",
        "http://10.1.2.3:81/, false",
        "http://[::1]/, false",
        "http://shop.test/, true",
        "http://110.1.2.3/, true",
        "http://localhost.test/, true"
    })
    void jmetersPropertiesAndTheFieldsChooseTheSameProxy(String url, boolean proxied) {
        String direct = "localhost|*.shop.test, .corp.test|10.*|[::1]";
        Map<String, String> properties = Map.of(
                "http.proxyHost",
                "proxy.test",
                "http.proxyPort",
                "3128",
                "http.proxyUser",
                "ann",
                "http.proxyPass",
                "s3cret",
                "http.nonProxyHosts",
                direct);
        ProxySettings proxy = ProxySettings.ofProperties(name -> properties.getOrDefault(name, ""))
                .orElseThrow();

        assertThat(read(Map.of(
                                "proxyUrl",
                                "proxy.test:3128",
                                "proxyUser",
                                "ann",
                                "proxyPassword",
                                "s3cret",
                                "nonProxyHosts",
                                direct))
                        .proxies())
                .isEqualTo(proxy);
        assertThat(proxy.forServer(Origin.of(URI.create(url))).isPresent()).isEqualTo(proxied);
        assertThat(proxy.toString()).doesNotContain("s3cret");
    }

    @ParameterizedTest
    @CsvSource({
        "httpVersion, 3, one of",
        "proxyUrl, socks5://proxy.test:1080, a proxy such as",
        "proxyUrl, proxy.test:99999, a proxy such as",
        "proxyUrl, http://ann:s3cret@proxy.test, Give proxyUser",
        "sourceAddresses, eth0, an IP address",
        "sourceAddresses, 10.0.0.256, an IP address",
        "sourceAddresses, 192.0.2.1, not an address of this machine",
        "maxIdle, -1, a whole number"
    })
    void aBadValueIsRefusedByName(String field, String value, String complaint) {
        assertThatThrownBy(() -> new Connector(read(Map.of(field, value))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(field, complaint)
                .hasMessageNotContaining("s3cret");
    }
}
