package dev.proofload.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password",
                "adminPassword",
                "PASSWORD2",
                "newpassword",
                "secretKey",
                "SECRET_KEY_BASE",
                "DB_PASS",
                "db.pass",
                "dbpass",
                "pass",
                "HTTPSampler.proxyPass",
                "AWS_SECRET_ACCESS_KEY",
                "privateKey",
                "X-API-Key",
                "apikey",
                "client_secret",
                "access_token",
                "token_1",
                "token_g1",
                "token_ALL",
                "token-bin",
                "PASSWORD_PROD",
                "passwordConfirm",
                "Proxy-Authorization",
                "userPw",
                "PIN",
                "sessionId",
                "JSESSIONID",
                "_csrf",
                "jwt",
                "auth"
            })
    void aNameShowsASecret(String name) {
        assertThat(new Secrets().mask(name, "any-value")).isEqualTo("****");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "passengers",
                "bypass",
                "compass",
                "passport",
                "passed",
                "author",
                "authority",
                "key",
                "code",
                "primaryKey",
                "Idempotency-Key",
                "keyword",
                "monkey",
                "tokenUrl",
                "token_matchNr",
                "max_tokens",
                "passwordField",
                "secretary",
                "sessionTimeout",
                "shipping",
                "spin",
                "design",
                "WWW-Authenticate",
                "auth_user",
                "clientKey",
                ""
            })
    void aNameShowsNone(String name) {
        assertThat(new Secrets().mask(name, "any-value-of-some-length")).isEqualTo("any-value-of-some-length");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        Authorization | Bearer abc.def             | bad token abc.def.          | bad token ****.
        Authorization | SSWS 00abcdef              | got 00abcdef                | got ****
        Authorization | Basic YWRhOnNlc2FtZQ==     | ada may not use sesame      | ada may not use ****
        Cookie        | sid=k9x2; cart=77aa88bb; theme=dark | k9x2 77aa88bb dark | **** **** dark
        password      | open sesame+1              | /in/open%20sesame+1/x       | /in/****/x
        password      | open sesame                | /r/open%2520sesame          | /r/****
        password      | größe-1                    | gr%F6%DFe-1 grÃ¶ÃŸe         | **** grÃ¶ÃŸe
        password      | a/b<c>d                    | a\\/b\\u003cc\\u003ed       | ****
        password      | it's mine                  | it&#39;s mine it&#x27;s mine | **** ****
        body          | password=gr%C3%BCn+12      | wrong: grün 12              | wrong: ****
        token         | 0123456789abcdef           | was 0123456789a...          | was ****...
        token         | 0123456789abcdef           | 01234[[[56789abcdef]]]      | ****
        token         | 0123456789abcdef           | 01234[[[56789abcde   ]]]f   | ****
        password      | hush-123                   | was hush-1... or xhush...   | was ****... or xhush...
        password      | 1                          | 1 of 1 failed, ?password=1  | 1 of 1 failed, ?password=****
        password      | test                       | latest tests: test          | latest tests: ****
        pin           | 1000                       | 1000ms at 1710000: 1000     | 1000ms at 1710000: ****
        useToken      | true                       | success=true                | success=true
        auth          | basic                      | basic plan                  | basic plan
        limits        | token: p95 < 500ms         | token: p95 < 500ms          | token: p95 < 500ms
        """)
    void aKnownValueIsMaskedInEverySpellingAndOrdinaryTextIsNot(String name, String value, String text, String shown) {
        Secrets secrets = new Secrets();

        secrets.add(name, value);

        assertThat(secrets.mask(text)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        /a?secretKey=x1&passengers=2&DB_PASS=y&author=ada | /a?secretKey=****&passengers=2&DB_PASS=****&author=ada
        /a;jsessionid=0A1B2C3D4E&user[password]=x         | /a;jsessionid=****&user[password]=****
        /a?next=%2Fb%3Ftoken%3Dabc%26page%3D2             | /a?next=%2Fb%3Ftoken%3D****%26page%3D2
        /a?key=title&code=0123456789abcdef0               | /a?key=title&code=****
        {"access_token": "a\\"b", "pin": 12, "n": "x"}    | {"access_token": "****", "pin": ****, "n": "x"}
        <a:Password>x</a:Password><b>y</b>                | <a:Password>****</a:Password><b>y</b>
        sent Authorization: Basic YWRhOnNlc2FtZQ== to it  | sent Authorization: Basic **** to it
        refused Bearer abc123def456                       | refused Bearer ****
        Cookie: sid=k9x2; theme=dark                      | Cookie: sid=****; theme=dark
        at redis://:hush@db:6379                          | at redis://:****@db:6379
        Invalid token: expired. Bearer authentication     | Invalid token: expired. Bearer authentication
        /a?token=${token}&password=                       | /a?token=${token}&password=
        Expected the header "Set-Cookie: sid=*"           | Expected the header "Set-Cookie: sid=*"
        """)
    void anUnknownValueIsMaskedWhereItsNameShowsIt(String text, String shown) {
        assertThat(new Secrets().mask(text)).isEqualTo(shown);
        assertThat(new Secrets().mask(shown)).isEqualTo(shown);
    }

    @Property(tries = 300, seed = "15")
    void aSecretIsFoundAmongSimilarOnesHoweverItIsEncoded(@ForAll("passwords") List<String> passwords) {
        Secrets secrets = new Secrets();
        passwords.forEach(secrets::add);

        for (String password : passwords) {
            String form = URLEncoder.encode(password, StandardCharsets.UTF_8);
            assertThat(List.of(
                            password,
                            form,
                            form.replace("+", "%20").replace("%2F", "/").replace("%C3", "%c3"),
                            URLEncoder.encode(form, StandardCharsets.UTF_8),
                            StringEscapeUtils.escapeJson(password),
                            StringEscapeUtils.escapeHtml4(password),
                            new String(password.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1),
                            Base64.getEncoder()
                                    .withoutPadding()
                                    .encodeToString(password.getBytes(StandardCharsets.UTF_8))))
                    .allSatisfy(spelt -> assertThat(secrets.mask("(" + spelt + ")"))
                            .as(spelt)
                            .isEqualTo("(****)"));
        }
    }

    @Provide
    Arbitrary<List<String>> passwords() {
        return Arbitraries.strings()
                .withChars("xy /+&\"<%é€ж")
                .ofMaxLength(8)
                .map(middle -> "p4ss" + middle + "z")
                .list()
                .ofMinSize(1)
                .ofMaxSize(10);
    }

    @Test
    void learntValuesAreForgottenButNotThoseGivenOrStillHeld() {
        Secrets secrets = new Secrets();
        HeldSecrets user = new HeldSecrets(secrets);
        secrets.follow(new Secrets.Users() {
            @Override
            public void catchUp() {}

            @Override
            public HeldSecrets held() {
                return user;
            }
        });
        secrets.add("given-1");
        user.learn().named("token", "held-1");

        IntStream.range(0, 20_000).forEach(at -> secrets.learn().secret(String.format(Locale.ROOT, "other-%05d", at)));

        assertThat(secrets.mask("given-1 held-1 other-19999 other-00000")).isEqualTo("**** **** **** other-00000");
    }

    @Test
    void aUsersOldValuesDoNotPileUp() {
        HeldSecrets user = new HeldSecrets(new Secrets());

        for (int loop = 0; loop < 2000; loop++) {
            user.learn().named("token", "token-" + loop);
            user.dropIfPiledUp();
        }

        assertThat(user.values().bytes()).isLessThan(4000);
    }

    @Test
    void textThatThePlanReadsLosesOnlyWhatWasGiven() {
        Secrets secrets = new Secrets();
        secrets.add("given-1");
        secrets.learn().secret("learnt-1");

        assertThat(secrets.maskGiven("given-1 learnt-1 ?token=abc")).isEqualTo("**** learnt-1 ?token=abc");
    }
}
