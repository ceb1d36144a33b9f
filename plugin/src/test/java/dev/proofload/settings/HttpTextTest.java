package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "shop.test/a",
                "ftp://shop.test/",
                "http://",
                "http://:80/",
                "http://a b/",
                "http://a:x/",
                "http://a:70000/",
                "http://u:p@a/"
            })
    void whatIsNoHttpUrlIsRefused(String text) {
        assertThatThrownBy(() -> HttpText.url(text)).isInstanceOf(BadInputException.class);
    }

    @Test
    void aUrlIsEscapedAsABrowserWouldAndNeverTwice() {
        assertThat(HttpText.url(" http://my_host:81/é a?q=%20|{x}&p=5%#top "))
                .hasToString("http://my_host:81/%C3%A9%20a?q=%20%7C%7Bx%7D&p=5%25");
    }

    @Property(seed = "1", tries = 300)
    void anyPrintablePathGivesAUrlOfTheSameServer(@ForAll @CharRange(from = ' ', to = '~') String path)
            throws Exception {
        assertThat(HttpText.url("http://[::1]:81/" + path).toURI().getAuthority())
                .isEqualTo("[::1]:81");
    }

    @Test
    void headersAreSplitAtLineBreaksOnly() {
        assertThat(HttpText.headers("A: 1, 2; \"3\"\r\n\n B:x\\ny\\nC: 12:30"))
                .map(String::valueOf)
                .containsExactly("A: 1, 2; \"3\"", "B: x\\ny", "C: 12:30");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer hidden", "Token: hidden €"})
    void aHeaderThatCannotBeSentIsRefusedWithoutItsValue(String text) {
        assertThatThrownBy(() -> HttpText.headers(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageNotContaining("hidden");
    }
}
