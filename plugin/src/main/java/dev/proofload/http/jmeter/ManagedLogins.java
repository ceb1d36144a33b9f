package dev.proofload.http.jmeter;

import dev.proofload.net.Headers;
import dev.proofload.net.NetFailure;
import dev.proofload.net.Origin;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebReply;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.security.PrivilegedAction;
import java.util.Locale;
import javax.security.auth.Subject;
import org.apache.commons.lang3.function.FailableFunction;
import org.apache.http.Header;
import org.apache.http.HttpException;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.HttpVersion;
import org.apache.http.auth.AuthSchemeProvider;
import org.apache.http.auth.AuthState;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.config.AuthSchemes;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.config.RegistryBuilder;
import org.apache.http.conn.routing.HttpRoute;
import org.apache.http.impl.auth.BasicScheme;
import org.apache.http.impl.auth.BasicSchemeFactory;
import org.apache.http.impl.auth.DigestSchemeFactory;
import org.apache.http.impl.auth.HttpAuthenticator;
import org.apache.http.impl.auth.NTLMSchemeFactory;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.TargetAuthenticationStrategy;
import org.apache.http.message.BasicHttpRequest;
import org.apache.http.message.BasicHttpResponse;
import org.apache.jmeter.protocol.http.control.AuthManager;
import org.apache.jmeter.protocol.http.control.Authorization;
import org.apache.jmeter.protocol.http.control.DynamicKerberosSchemeFactory;
import org.apache.jmeter.protocol.http.control.DynamicSPNegoSchemeFactory;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The logins in a user's Authorization Manager. The answers to Digest, NTLM and Kerberos challenges are worked out by
 * the library that JMeter's own requests use, and sent on the user's connection.
 */
final class ManagedLogins {
    private static final String AUTHORIZATION = "Authorization";
    private static final int MOST_ANSWERS = 4;

    private ManagedLogins() {}

    /** The request with a Basic login, if the manager has one for it that is sent unasked. */
    static WebRequest offer(AuthManager manager, WebRequest request) {
        Authorization login = manager.getAuthForURL(HttpResult.url(request.url()));
        return login == null || !isSentUnasked(login) || request.headers().has(AUTHORIZATION)
                ? request
                : request.withHeader(AUTHORIZATION, basic(login));
    }

    /** Answers a 401's challenges while there is an answer to give, and returns the last reply with its body unread. */
    static WebReply answer(AuthManager manager, WebReply first, FailableFunction<WebRequest, WebReply, NetFailure> send)
            throws NetFailure {
        WebRequest request = first.request();
        URL url = HttpResult.url(request.url());
        Authorization login = manager.getAuthForURL(url);
        String sent = request.headers().first(AUTHORIZATION);
        if (login == null || (sent != null && !sent.equals(basic(login)))) {
            return first;
        }
        HttpClientContext context = context(request.origin());
        manager.setupCredentials(login, url, context, context.getCredentialsProvider(), JMeterUtils.getLocalHostName());
        AuthState state = new AuthState();
        if (sent != null) {
            state.update(new BasicScheme(), new UsernamePasswordCredentials(login.getUser(), login.getPass()));
        }
        Subject kerberos = manager.getSubjectForUrl(url);
        WebReply reply = first;
        for (int answers = 0; answers < MOST_ANSWERS && reply.status() == 401; answers++) {
            WebReply challenge = reply;
            PrivilegedAction<@Nullable String> work = () -> answerTo(challenge, state, context);
            String answer = kerberos == null ? work.run() : Subject.doAs(kerberos, work);
            if (answer == null) {
                break;
            }
            reply.read(0);
            reply = send.apply(request.withHeader(AUTHORIZATION, answer));
        }
        return reply;
    }

    private static @Nullable String answerTo(WebReply reply, AuthState state, HttpClientContext context) {
        HttpResponse challenge = new BasicHttpResponse(HttpVersion.HTTP_1_1, reply.status(), reply.reason());
        reply.headers().forEach(challenge::addHeader);
        HttpAuthenticator authenticator = new HttpAuthenticator();
        if (!authenticator.handleAuthChallenge(
                context.getTargetHost(), challenge, TargetAuthenticationStrategy.INSTANCE, state, context)) {
            return null;
        }
        HttpRequest next =
                new BasicHttpRequest(reply.request().method(), reply.request().target());
        try {
            authenticator.generateAuthResponse(next, state, context);
        } catch (HttpException | IOException e) {
            LoggerFactory.getLogger(ManagedLogins.class).warn("A login's challenge could not be answered", e);
        }
        Header answer = next.getFirstHeader(AUTHORIZATION);
        return answer == null ? null : answer.getValue();
    }

    private static HttpClientContext context(Origin origin) {
        HttpHost host = new HttpHost(origin.host(), origin.port(), origin.secure() ? "https" : "http");
        HttpClientContext context = HttpClientContext.create();
        context.setTargetHost(host);
        context.setAttribute(HttpClientContext.HTTP_ROUTE, new HttpRoute(host));
        context.setCredentialsProvider(new BasicCredentialsProvider());
        context.setAuthSchemeRegistry(RegistryBuilder.<AuthSchemeProvider>create()
                .register(AuthSchemes.BASIC, new BasicSchemeFactory(StandardCharsets.UTF_8))
                .register(AuthSchemes.DIGEST, new DigestSchemeFactory())
                .register(AuthSchemes.NTLM, new NTLMSchemeFactory())
                .register(
                        AuthSchemes.SPNEGO,
                        new DynamicSPNegoSchemeFactory(AuthManager.STRIP_PORT, AuthManager.USE_CANONICAL_HOST_NAME))
                .register(
                        AuthSchemes.KERBEROS,
                        new DynamicKerberosSchemeFactory(AuthManager.STRIP_PORT, AuthManager.USE_CANONICAL_HOST_NAME))
                .build());
        return context;
    }

    private static boolean isSentUnasked(Authorization login) {
        return login.getMechanism() != AuthManager.Mechanism.DIGEST
                && login.getMechanism() != AuthManager.Mechanism.KERBEROS
                && JMeterUtils.getPropDefault("httpclient4.auth.preemptive", true);
    }

    private static String basic(Authorization login) {
        String domain = login.getDomain().toUpperCase(Locale.ROOT);
        return Headers.basicLogin((domain.isEmpty() ? "" : domain + "\\") + login.getUser(), login.getPass());
    }
}
