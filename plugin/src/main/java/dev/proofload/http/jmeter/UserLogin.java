package dev.proofload.http.jmeter;

import com.google.common.cache.CacheBuilder;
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
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/** One user's account and login, as one Proofload HTTP Defaults gives them. For that user's thread. */
final class UserLogin {
    private static final String TOKEN_LABEL = "OAuth2 token";
    private static final String REFRESH_LABEL = "OAuth2 refresh";
    /** A client or a scope that differs from loop to loop must not fill the heap. */
    private static final int MOST_SHARED_TOKENS = 10_000;

    private final Run run = CurrentRun.current();
    private final JMeterVariables variables = JMeterContextService.getContext().getVariables();
    private final HttpDefaults element;
    private final Optional<AccountPool.Loan> loan;
    private final ElementVariables values;
    private final Function<String, HttpLogin> login;

    private @Nullable TokenRequest request;
    private TokenKeeper keeper = new TokenKeeper();
    private int loop;
    private @Nullable Token sent;
    private @Nullable String undefined;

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

    /**
     * The value of the {@code Authorization} header, or null for none. It may wait for a token.
     *
     * @param server null to renew what is due, whatever the server
     */
    @Nullable
    String authorization(String base, @Nullable Origin server, Redirects.Sender client) throws NetFailure {
        HttpLogin current = login.apply(base);
        sent = null;
        undefined = null;
        if (server != null && !current.servers().contains(server)) {
            return null;
        }
        TokenRequest oauth2 = current.oauth2();
        if (oauth2 == null) {
            return fixedAuthorization(current);
        }
        sent = HttpLogin.token(keeperOf(oauth2), previous -> obtain(oauth2, previous, client));
        return sent.authorization();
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

    private HttpLogin read(FieldCache fields, String base) {
        HttpLogin read = HttpLogin.read(element, fields, base, () -> account(fields));
        Optional.ofNullable(read.basic()).ifPresent(UserSecrets::learnSecret);
        Optional.ofNullable(read.oauth2())
                .ifPresent(oauth2 -> run.secrets().learn().secret(oauth2.clientSecret()));
        return read;
    }

    private Account account(Settings fields) {
        String username = fields.get(Accounts.USERNAME).strip();
        Account account = username.isEmpty()
                ? loan.orElseThrow(() -> HttpLogin.noAccount().at(FieldValues.place(element, Accounts.USERS_FILE)))
                        .account()
                : new Account(username, fields.get(Accounts.PASSWORD), Map.of());
        UserSecrets.learnSecret(account.password());
        return account;
    }

    private @Nullable String fixedAuthorization(HttpLogin current) {
        try {
            return current.fixedAuthorization(values);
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
            throw HttpLogin.noToken(NetFailure.Kind.ABORTED, "The run has ended");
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
            throw HttpLogin.noToken(NetFailure.Kind.OTHER, e.getMessage());
        } catch (NetFailure e) {
            throw HttpLogin.noToken(e.kind(), e.getMessage());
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
            WebReply reply = client.open(toSend, asked.timeout()).readAtMost(TokenRequest.LONGEST_REPLY);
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
}
