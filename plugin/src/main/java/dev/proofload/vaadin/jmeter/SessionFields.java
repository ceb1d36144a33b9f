package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.net.ClientFields;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.testelement.TestElement;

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
                    "scheme", "Scheme", "Whether the app is reached over TLS.", "http", List.of("http", "https"))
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
    static final Field<Double> RETURNING = Field.of(
                    "returningUsers",
                    "Returning users (%)",
                    "The share of sessions whose browser has the app's scripts and styles. The others load them first.",
                    "80",
                    Parsers.decimal(0, 100))
            .following("returningUsers")
            .whenMissing("100")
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

    static final Field<String> ERROR_NOTIFICATIONS = Field.choice(
                    "errorNotifications",
                    "Error notifications",
                    "Whether a notification in the error theme that no step expects fails the step, or is only noted.",
                    "fail",
                    List.of("fail", "note"))
            .following("errorNotifications")
            .whenMissing("note")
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
                    RETURNING,
                    PUSH,
                    KEEP,
                    ERROR_NOTIFICATIONS,
                    CommonParameters.SEED.under("Browser"))
            .with(ClientFields.ALL);

    private SessionFields() {}

    static URI address(TestElement session) {
        String path = StringUtils.strip(FieldValues.read(session, PATH), "/");
        return URI.create(FieldValues.read(session, SCHEME) + "://" + FieldValues.read(session, HOST) + ":"
                + FieldValues.read(session, PORT) + "/" + (path.isEmpty() ? "" : path + "/"));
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
