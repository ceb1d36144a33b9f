package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.Accounts;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.run.Run;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.tls.TlsFields;
import dev.proofload.tls.TlsSettings;
import dev.proofload.vaadin.protocol.JdkClient;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.testelement.TestElement;
import org.jspecify.annotations.Nullable;

/** The fields of a Vaadin Session. */
final class SessionFields {
    private static final Pattern HOST_NAME = Pattern.compile("[\\w.-]+|\\[[\\p{XDigit}:.]+]");
    private static final Pattern URL_PATH = Pattern.compile("([\\w.~/-]|%\\p{XDigit}{2})*");

    /** Which steps carry their requests and screen to listeners. */
    enum Keep {
        AUTO,
        ALWAYS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static final Field<String> SCHEME = Field.choice(
                    "scheme",
                    "Scheme",
                    "Push verifies certificates; JMeter's HTTP stack, which sends all else, does not.",
                    "http",
                    List.of("http", "https"))
            .following("scheme");
    static final Field<String> HOST = Field.of(
                    "host",
                    "Host",
                    "The app's host name or address.",
                    "localhost",
                    matching(HOST_NAME, "a host such as shop.example or [::1], without scheme, port or path"))
            .following("host");
    static final Field<Integer> PORT = Field.of("port", "Port", "The app's port.", "8080", Parsers.integer(1, 65_535))
            .following("port");
    static final Field<String> PATH = Field.of(
                    "contextPath",
                    "Context path",
                    "Where the app's routes start, such as /shop/ui.",
                    "/",
                    matching(URL_PATH, "a path such as /shop/ui"))
            .following("contextPath");
    static final Field<Duration> TIMEOUT = CommonParameters.TIMEOUT.under("Browser");
    static final Field<Boolean> LOAD_IMAGES = Field.flag(
                    "loadImages",
                    "Load images",
                    "Whether a step also fetches the app's images that it brings on screen.",
                    true)
            .following("loadImages")
            .under("Browser");
    static final Field<Boolean> PUSH = Field.flag(
                    "push", "Push", "Whether a page opens the push connection that the app asks for.", true)
            .following("push")
            .under("Browser");
    static final Field<Keep> KEEP = Field.choice(
                    "keepRequests",
                    "Keep requests",
                    "Which results hold their requests and the screen. auto: all in the GUI, and failed ones elsewhere.",
                    Keep.AUTO,
                    List.of(Keep.values()))
            .following("keepRequests")
            .under("Browser");

    static final Form FORM = Form.of(
            "Vaadin Session",
            "Gives each user a browser tab and an account for the Vaadin Steps in its scope."
                    + " Cookie, header, proxy and keystore elements apply; none is needed.",
            SCHEME,
            HOST,
            PORT,
            PATH,
            Accounts.USERS_FILE,
            Accounts.SHARE,
            Accounts.USERNAME,
            Accounts.PASSWORD,
            TIMEOUT,
            LOAD_IMAGES,
            PUSH,
            KEEP,
            CommonParameters.SEED.under("Browser"),
            TlsFields.TRUST_STORE,
            TlsFields.TRUST_STORE_PASSWORD,
            TlsFields.INSECURE,
            TlsFields.CLIENT_CERT,
            TlsFields.CLIENT_KEY,
            TlsFields.KEY_PASSWORD);

    private SessionFields() {}

    static URI address(TestElement session) {
        String path = StringUtils.strip(FieldValues.read(session, PATH), "/");
        return URI.create(FieldValues.read(session, SCHEME) + "://" + FieldValues.read(session, HOST) + ":"
                + FieldValues.read(session, PORT) + "/" + (path.isEmpty() ? "" : path + "/"));
    }

    /** The run's one client for these TLS settings, or null when push is off. */
    static @Nullable JdkClient pushClient(Run run, TestElement session) {
        if (!FieldValues.read(session, PUSH)) {
            return null;
        }
        TlsSettings tls = TlsSettings.read(FieldValues.of(session), FieldValues::path);
        return run.resource(JdkClient.class, tls.toString(), () -> new JdkClient(tls));
    }

    private static Function<String, String> matching(Pattern pattern, String expected) {
        return text -> {
            if (!pattern.matcher(text.strip()).matches()) {
                throw Parsers.unexpected(text, expected);
            }
            return text.strip();
        };
    }
}
