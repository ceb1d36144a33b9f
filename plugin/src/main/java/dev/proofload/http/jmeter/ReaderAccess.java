package dev.proofload.http.jmeter;

import dev.proofload.http.RequestUrl;
import dev.proofload.http.SharedFields;
import dev.proofload.http.login.LoginFields;
import dev.proofload.http.login.Token;
import dev.proofload.http.login.TokenKeeper;
import dev.proofload.http.login.TokenRequest;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.ServerAccess;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebReply;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.Variables;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a Proofload HTTP Defaults gives to a reader that runs while no user does: the base, and for that server the headers,
 * the connection settings and a login of its own. What only a user has a value for is left out. Make it on the engine's
 * thread; any thread may then use it.
 */
public final class ReaderAccess implements ServerAccess {
    private static final String AUTHORIZATION = "Authorization";

    private final Run run;
    private final String base;
    private final HttpLogin login;
    private final Headers shared;
    private final ClientSettings settings;
    private final TokenKeeper keeper = new TokenKeeper();

    /** Throws {@link BadInputException}. */
    public ReaderAccess(Run run, HttpDefaults defaults) {
        this.run = run;
        Settings fields = Settings.of(
                field ->
                        StartValues.areKnown(defaults, field) ? FieldValues.text(defaults, field) : field.defaultText(),
                field -> FieldValues.place(defaults, field));
        Variables variables = new ElementVariables(defaults);
        base = fields.get(SharedFields.BASE);
        settings = Connectors.settings(fields);
        login = base.isEmpty() && fields.get(LoginFields.SERVERS).isEmpty()
                ? HttpLogin.NONE
                : HttpLogin.read(
                        defaults,
                        fields,
                        base,
                        () -> Accounts.first(run, defaults).orElseThrow(HttpLogin::noAccount));
        Headers headers = fields.get(SharedFields.HEADERS).fillKnown(variables);
        String authorization = headers.has(AUTHORIZATION) ? null : fixedAuthorization(variables);
        shared = authorization == null ? headers : headers.with(AUTHORIZATION, authorization);
        shared.forEach(run.secrets()::add);
    }

    /** Whether the base waits for nothing that a set-up step may yet keep. */
    public static boolean isBaseKnown(HttpDefaults defaults) {
        return StartValues.areKnown(defaults, SharedFields.BASE);
    }

    /** The URL after the base, unless it is whole. It may have placeholders. */
    public String whole(String url) {
        return RequestUrl.after(base, url);
    }

    @Override
    public Optional<ClientSettings> settingsFor(Origin server) {
        return login.servers().contains(server) ? Optional.of(settings) : Optional.empty();
    }

    @Override
    public WebReply open(WebClient client, WebRequest own, Duration timeout) throws NetFailure {
        if (!login.servers().contains(own.origin())) {
            return client.open(own, timeout);
        }
        Headers headers = shared.with(own.headers());
        TokenRequest oauth2 = login.oauth2();
        if (oauth2 == null || headers.has(AUTHORIZATION)) {
            return client.open(own.withHeaders(headers), timeout);
        }
        Token token = HttpLogin.token(keeper, previous -> ask(client, oauth2));
        WebReply reply = client.open(own.withHeaders(headers.with(AUTHORIZATION, token.authorization())), timeout);
        if (reply.status() == 401) {
            keeper.rejected(token);
        }
        return reply;
    }

    private @Nullable String fixedAuthorization(Variables variables) {
        try {
            return login.fixedAuthorization(variables);
        } catch (BadInputException keptByUsersOnly) {
            return null;
        }
    }

    private Token ask(WebClient client, TokenRequest oauth2) throws NetFailure {
        long askedAt = System.nanoTime();
        try {
            WebReply reply = client.open(oauth2.toSend(""), oauth2.timeout()).readAtMost(TokenRequest.LONGEST_REPLY);
            return oauth2.tokenIn(reply, askedAt, "", run.secrets());
        } catch (TokenRequest.NoToken e) {
            throw HttpLogin.noToken(NetFailure.Kind.OTHER, e.getMessage());
        } catch (NetFailure e) {
            throw HttpLogin.noToken(e.kind(), e.getMessage());
        }
    }
}
