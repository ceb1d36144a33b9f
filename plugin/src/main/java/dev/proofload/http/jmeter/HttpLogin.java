package dev.proofload.http.jmeter;

import dev.proofload.http.RequestUrl;
import dev.proofload.http.SharedFields;
import dev.proofload.http.login.LoginFields;
import dev.proofload.http.login.Token;
import dev.proofload.http.login.TokenKeeper;
import dev.proofload.http.login.TokenRequest;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.net.URI;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The login that a Proofload HTTP Defaults gives to one account.
 *
 * @param servers the only ones that may get it
 */
record HttpLogin(
        Set<Origin> servers,
        TextTemplate bearer,
        @Nullable String basic,
        @Nullable TokenRequest oauth2) {

    static final HttpLogin NONE = new HttpLogin(Set.of(), TextTemplate.of(""), null, null);

    /** @param account asked only by a login that needs one */
    static HttpLogin read(HttpDefaults element, Settings fields, String base, Supplier<Account> account) {
        Set<Origin> servers = new HashSet<>(fields.get(LoginFields.SERVERS));
        if (!base.isEmpty()) {
            servers.add(Origin.of(URI.create(base)));
        }
        if (servers.isEmpty()) {
            throw noServer().at(FieldValues.place(element, SharedFields.BASE));
        }
        String basic = null;
        if (fields.get(LoginFields.BASIC)) {
            Account own = account.get();
            basic = Headers.basicLogin(own.username(), own.password());
        }
        String tokenUrl = fields.get(LoginFields.TOKEN_URL);
        TokenRequest oauth2 = tokenUrl.isEmpty()
                ? null
                : TokenRequest.read(
                        fields,
                        FieldValues.at(element, LoginFields.TOKEN_URL, () -> RequestUrl.of(base, tokenUrl)),
                        fields.get(LoginFields.GRANT) == LoginFields.Grant.PASSWORD
                                ? Optional.of(account.get())
                                : Optional.empty());
        return new HttpLogin(servers, fields.get(LoginFields.BEARER), basic, oauth2);
    }

    static BadInputException noServer() {
        return new BadInputException(
                "a login is sent only to the server of the base URL, and there is none. Give base, or list servers under loginServers.");
    }

    static BadInputException noAccount() {
        return new BadInputException("this login needs accounts. Give usersFile, or username and password.");
    }

    /** A token to send at once. Stop ends the wait for it. */
    static Token token(TokenKeeper keeper, TokenKeeper.Source source) throws NetFailure {
        try {
            return keeper.get(source);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw noToken(NetFailure.Kind.ABORTED, "Interrupted by Stop");
        }
    }

    static NetFailure noToken(NetFailure.Kind kind, String reason) {
        return new NetFailure(
                kind, "Not sent, since there is no OAuth2 token. " + reason, true, ExchangeStats.NONE, null);
    }

    /** The Basic or bearer login, or null for none. Throws {@link BadInputException} for a token that is not kept yet. */
    @Nullable
    String fixedAuthorization(Variables variables) {
        if (basic != null) {
            return basic;
        }
        String token = StringUtils.removeStartIgnoreCase(bearer.fill(variables).strip(), "Bearer ");
        return token.isEmpty() ? null : "Bearer " + token;
    }
}
