package dev.proofload.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestUrlTest {
    @ParameterizedTest
    @CsvSource({
        "http://h/api, /notes, http://h/api/notes",
        "http://h/api/, /notes, http://h/api/notes",
        "http://h/api, notes, http://h/api/notes",
        "http://h/api, '', http://h/api",
        "http://h/api, ?q=a b, http://h/api?q=a%20b",
        "http://h, /go?to=http://other/, http://h/go?to=http://other/",
        "http://h, //other/x, http://h//other/x",
        "http://h/api, https://my_host:8443/x#part, https://my_host:8443/x",
        "'', http://h/ü, http://h/%C3%BC"
    })
    void whatIsNotWholeFollowsTheBase(String base, String typed, String url) {
        assertThat(RequestUrl.of(base, typed)).hasToString(url);
    }

    @Test
    void aPathWithoutABaseAndAnotherSchemeAreRefused() {
        assertThatThrownBy(() -> RequestUrl.of("", "/notes")).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> RequestUrl.of("http://h", "ftp://h/x")).isInstanceOf(BadInputException.class);
    }
}
