package dev.proofload.http.login;

import dev.proofload.http.RequestUrl;
import dev.proofload.net.Origin;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.TextTemplate;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The fields with which the Proofload HTTP Defaults log users in. */
public final class LoginFields {
    private static final String GROUP = "Login: Basic, a bearer token or OAuth2";

    /** How an OAuth2 token is earned. {@code toString()} is the name in RFC 6749. */
    public enum Grant {
        CLIENT_CREDENTIALS,
        PASSWORD;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final Field<Boolean> BASIC = Field.flag(
                    "basic", "Basic", "Sends each user's account with each request, as a Basic login.", false)
            .under(GROUP);
    public static final Field<TextTemplate> BEARER = Field.of(
                    "bearer",
                    "Bearer token",
                    "Sent with each request. If it is a variable that a step keeps, requests go without it until then.",
                    "",
                    text -> TextTemplate.of(text.strip()))
            .asWritten()
            .under(GROUP);
    public static final Field<String> TOKEN_URL =
            oauth2("tokenUrl", "OAuth2 token URL", "Where tokens come from. They are renewed before they expire.");
    public static final Field<Grant> GRANT = inOauth2(Field.choice(
            "grant",
            "Grant",
            "client_credentials gets one token for all users. password gets one for each user's account, and refreshes it.",
            Grant.CLIENT_CREDENTIALS,
            List.of(Grant.values())));
    public static final Field<String> CLIENT_ID = oauth2("clientId", "Client id", "The OAuth2 client.");
    public static final Field<String> CLIENT_SECRET = oauth2(
            "clientSecret",
            "Client secret",
            "Blank for a public client. Give it as a parameter, so that it is not saved with the plan.");
    public static final Field<String> CLIENT_AUTH = inOauth2(Field.choice(
            "clientAuth",
            "Client's login goes in",
            "Where the token request has the client's id and secret.",
            "header",
            List.of("header", "body")));
    public static final Field<String> SCOPE = oauth2("scope", "Scope", "The scopes to ask for, split by spaces.");
    public static final Field<String> AUDIENCE = oauth2("audience", "Audience", "The API that the token is for.");
    public static final Field<Optional<Duration>> LIFETIME = inOauth2(Field.of(
            "tokenLifetime",
            "Token lifetime",
            "For a server that sends no expires_in, such as 5m. Without either, only a 401 has a token renewed.",
            "",
            Parsers.optional(Parsers.timeWithUnit())));
    public static final Field<Duration> TIMEOUT = inOauth2(Field.of(
                    "tokenTimeout",
                    "Token timeout (ms)",
                    "Milliseconds that one token request may take.",
                    CommonParameters.TIMEOUT.defaultText(),
                    CommonParameters.TIMEOUT.parser())
            .following(CommonParameters.TIMEOUT.parameter()));
    public static final Field<List<Origin>> SERVERS = Field.of(
                    "loginServers",
                    "Other servers",
                    "Only the base URL's server gets the login, and those listed here, such as https://files.shop.test.",
                    "",
                    Parsers.list(url -> Origin.of(RequestUrl.of("", RequestUrl.withoutWebSocketScheme(url)))))
            .holding(Field.Structure.COMMAS)
            .under(GROUP);

    public static final List<Field<?>> ALL = List.of(
            BASIC,
            BEARER,
            TOKEN_URL,
            GRANT,
            CLIENT_ID,
            CLIENT_SECRET,
            CLIENT_AUTH,
            SCOPE,
            AUDIENCE,
            LIFETIME,
            TIMEOUT,
            SERVERS);

    private LoginFields() {}

    /** The kinds of login that the fields' texts ask for. Variables may be left in those. */
    public static List<String> kinds(Function<Field<?>, String> texts) {
        return Stream.<Field<?>>of(BASIC, BEARER, TOKEN_URL)
                .filter(field -> isChanged(field, texts))
                .map(field -> field.equals(TOKEN_URL) ? "oauth2" : field.key())
                .toList();
    }

    /** Throws {@link BadInputException} for fields that do not go together. */
    public static void check(Function<Field<?>, String> texts) {
        List<String> logins = kinds(texts);
        if (logins.size() > 1) {
            throw new BadInputException(
                    String.join(" and ", logins) + " are given, and a request has one login. Keep one.");
        }
        if (isChanged(TOKEN_URL, texts) != isChanged(CLIENT_ID, texts)) {
            throw new BadInputException("oauth2 needs both tokenUrl and clientId.");
        }
    }

    private static boolean isChanged(Field<?> field, Function<Field<?>, String> texts) {
        String text = texts.apply(field).strip();
        return !text.isEmpty() && !text.equalsIgnoreCase(field.defaultText());
    }

    private static Field<String> oauth2(String key, String label, String help) {
        return inOauth2(Field.of(key, label, help, "", String::strip));
    }

    private static <T> Field<T> inOauth2(Field<T> field) {
        return field.spelt("oauth2." + field.key()).under(GROUP);
    }
}
