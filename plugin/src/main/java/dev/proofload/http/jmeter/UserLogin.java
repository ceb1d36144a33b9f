package dev.proofload.http.jmeter;

import com.google.common.cache.CacheBuilder;
import dev.proofload.http.RequestUrl;
import dev.proofload.http.SharedFields;
import dev.proofload.http.login.LoginFields;
import dev.proofload.http.login.Token;
import dev.proofload.http.login.TokenKeeper;
import dev.proofload.http.login.TokenRequest;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldCache;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.samples.BackgroundSamples;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Redirects;
import dev.proofload.net.client.WebReply;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Finding;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.TextTemplate;
import java.net.URI;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/** One user's account and login, as one Proofload HTTP Defaults gives them. For that user's thread. */
final class UserLogin {
    private static final String TOKEN_LABEL = "OAuth2 token";
    private static final String REFRESH_LABEL = "OAuth2 refresh";
    private static final int LONGEST_REPLY = 1 << 20;
    /** A client or a scope that differs from loop to loop must not fill the heap. */
    private static final int MOST_SHARED_TOKENS = 10_000;

    private final Run run = CurrentRun.current();
    private final JMeterVariables variables = JMeterContextService.getContext().getVariables();
    private final HttpDefaults element;
    private final Optional<AccountPool.Loan> loan;
    private final ElementVariables values;
    private final Function<String, Login> login;

    private @Nullable TokenRequest request;
    private TokenKeeper keeper = new TokenKeeper();
    private int loop;
    private @Nullable Token sent;
    private @Nullable String undefined;

    private record Login(
            Set<Origin> servers,
            TextTemplate bearer,
            @Nullable String basic,
            @Nullable TokenRequest oauth2) {}

    private record SharedTokens(Map<TokenRequest, TokenKeeper> keepers) {}

    UserLogin(HttpDefaults element) {
        this.element = element;
        values = new ElementVariables(element);
        loan = FieldValues.read(element, Accounts.USERS_FILE).isBlank()
                ? Optional.empty()
                : Accounts.borrow(run, element);
        loan.ifPresent(held -> Accounts.publish(held.account(), variables));
        login = element.fields().derive(this::read);
    }

    static BadInputException noServer() {
        return new BadInputException(
                "a login is sent only to the server of the base URL, and there is none. Give base, or list servers under loginServers.");
    }

    static BadInputException noAccount() {
        return new BadInputException("this login needs accounts. Give usersFile, or username and password.");
    }

    /**
     * The value of the {@code Authorization} header, or null for none. It may wait for a token.
     *
     * @param server null to renew what is due, whatever the server
     */
    @Nullable
    String authorization(String base, @Nullable Origin server, Redirects.Sender client) throws NetFailure {
        Login current = login.apply(base);
        sent = null;
        undefined = null;
        if (server != null && !current.servers().contains(server)) {
            return null;
        }
        TokenRequest oauth2 = current.oauth2();
        if (oauth2 == null) {
            return current.basic() != null ? current.basic() : bearer(current.bearer());
        }
        try {
            sent = keeperOf(oauth2).get(previous -> obtain(oauth2, previous, client));
            return sent.authorization();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw notSent(NetFailure.Kind.ABORTED, "Interrupted by Stop");
        }
    }

    /** A request with this {@code Authorization} header got a 401. */
    void rejected(@Nullable String authorization) {
        if (sent != null && sent.authorization().equals(authorization)) {
            keeper.rejected(sent);
        } else if (authorization == null && undefined != null && isFirst("bearer")) {
            run.report(Finding.note(
                    "bearer-undefined", "A request went without its bearer token, and got a 401: " + undefined));
        }
    }

    void close() {
        loan.ifPresent(AccountPool.Loan::close);
    }

    private Login read(FieldCache fields, String base) {
        Set<Origin> servers = new HashSet<>(fields.get(LoginFields.SERVERS));
        if (!base.isEmpty()) {
            servers.add(Origin.of(URI.create(base)));
        }
        if (servers.isEmpty()) {
            throw noServer().at(FieldValues.place(element, SharedFields.BASE));
        }
        String basic = null;
        if (fields.get(LoginFields.BASIC)) {
            Account account = account(fields);
            basic = Headers.basicLogin(account.username(), account.password());
            UserSecrets.learnSecret(basic);
        }
        TokenRequest oauth2 = null;
        if (!fields.get(LoginFields.TOKEN_URL).isEmpty()) {
            oauth2 = TokenRequest.read(
                    fields,
                    fields.parse(LoginFields.TOKEN_URL, url -> RequestUrl.of(base, url)),
                    fields.get(LoginFields.GRANT) == LoginFields.Grant.PASSWORD
                            ? Optional.of(account(fields))
                            : Optional.empty());
            run.secrets().learn().secret(oauth2.clientSecret());
        }
        return new Login(servers, fields.get(LoginFields.BEARER), basic, oauth2);
    }

    private Account account(Settings fields) {
        String username = fields.get(Accounts.USERNAME).strip();
        Account account = username.isEmpty()
                ? loan.orElseThrow(() -> noAccount().at(FieldValues.place(element, Accounts.USERS_FILE)))
                        .account()
                : new Account(username, fields.get(Accounts.PASSWORD), Map.of());
        UserSecrets.learnSecret(account.password());
        return account;
    }

    private @Nullable String bearer(TextTemplate token) {
        try {
            String text = StringUtils.removeStartIgnoreCase(token.fill(values).strip(), "Bearer ");
            return text.isEmpty() ? null : "Bearer " + text;
        } catch (BadInputException notKeptYet) {
            undefined = notKeptYet.getMessage();
            return null;
        }
    }

    /** Where each loop comes as a new user, that user logs in anew. */
    private TokenKeeper keeperOf(TokenRequest wanted) {
        boolean own = wanted.account().isPresent();
        boolean newUser = own && loop != variables.getIteration() && !variables.isSameUserOnNextIteration();
        if (newUser || !wanted.equals(request)) {
            keeper = own ? new TokenKeeper() : sharedKeepers().computeIfAbsent(wanted, first -> new TokenKeeper());
        }
        request = wanted;
        loop = variables.getIteration();
        return keeper;
    }

    private Map<TokenRequest, TokenKeeper> sharedKeepers() {
        return run.resource(
                        SharedTokens.class,
                        "",
                        () -> new SharedTokens(CacheBuilder.newBuilder()
                                .maximumSize(MOST_SHARED_TOKENS)
                                .<TokenRequest, TokenKeeper>build()
                                .asMap()))
                .keepers();
    }

    private Token obtain(TokenRequest asked, @Nullable Token previous, Redirects.Sender client) throws NetFailure {
        if (run.isRefused()) {
            throw notSent(NetFailure.Kind.ABORTED, "The run has ended");
        }
        try {
            Token refreshed = previous == null ? null : refresh(asked, previous, client);
            return refreshed != null ? refreshed : ask(asked, "", false, client);
        } catch (TokenRequest.NoToken e) {
            if (e.isRefusal() && previous == null && asked.account().isEmpty()) {
                run.refuse(new BadInputException(
                                e.getMessage() + ". Check tokenUrl, clientId, clientSecret, clientAuth and scope.")
                        .at('"' + StartValues.name(element) + '"'));
            }
            throw notSent(NetFailure.Kind.OTHER, e.getMessage());
        } catch (NetFailure e) {
            throw notSent(e.kind(), e.getMessage());
        }
    }

    /** Null when the user has to log in again. */
    private @Nullable Token refresh(TokenRequest asked, Token previous, Redirects.Sender client)
            throws NetFailure, TokenRequest.NoToken {
        long now = System.nanoTime();
        String refreshToken = previous.refreshToken(now);
        try {
            return refreshToken.isEmpty() ? null : ask(asked, refreshToken, !previous.isUsable(now), client);
        } catch (TokenRequest.NoToken e) {
            if (!e.isRefusal()) {
                throw e;
            }
            return null;
        }
    }

    /** @param mayBeRefused the user was away so long that its refresh token may rightly have expired too */
    private Token ask(TokenRequest asked, String refreshToken, boolean mayBeRefused, Redirects.Sender client)
            throws NetFailure, TokenRequest.NoToken {
        WebRequest toSend = asked.toSend(refreshToken);
        PreciseResult result = PreciseResult.started(refreshToken.isEmpty() ? TOKEN_LABEL : REFRESH_LABEL);
        long askedAt = System.nanoTime();
        try {
            WebReply reply = client.open(toSend, asked.timeout()).readAtMost(LONGEST_REPLY);
            result.sampleEnd();
            result.setResponseCode(Integer.toString(reply.status()));
            result.setSentBytes(reply.stats().bytesSent());
            result.setBodySize(reply.stats().bytesReceived());
            Token token = asked.tokenIn(reply, askedAt, refreshToken, run.secrets());
            BackgroundSamples.publish(result);
            return token;
        } catch (TokenRequest.NoToken e) {
            if (!mayBeRefused || !e.isRefusal()) {
                ErrorKind kind = e.status() / 100 == 2 ? ErrorKind.PROTOCOL : ErrorKind.STATUS;
                BackgroundSamples.publish(result.fail(kind, result.getResponseCode(), e.getMessage()));
            } else if (isFirst("refresh")) {
                run.report(Finding.note(
                        "refresh-refused",
                        "A user came back after its token had expired, could not refresh it, and logged in again. "
                                + e.getMessage() + "."));
            }
            throw e;
        } catch (NetFailure e) {
            if (e.kind() != NetFailure.Kind.ABORTED) {
                BackgroundSamples.publish(HttpResult.fail(result, e));
            }
            throw e;
        }
    }

    private boolean isFirst(String note) {
        return !run.resource(AtomicBoolean.class, "login note " + note, AtomicBoolean::new)
                .getAndSet(true);
    }

    private static NetFailure notSent(NetFailure.Kind kind, String reason) {
        return new NetFailure(
                kind, "Not sent, since there is no OAuth2 token. " + reason, true, ExchangeStats.NONE, null);
    }
}
