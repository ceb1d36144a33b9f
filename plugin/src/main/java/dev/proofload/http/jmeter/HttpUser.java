package dev.proofload.http.jmeter;

import dev.proofload.http.SharedFields;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.UserNumber;
import dev.proofload.jmeter.internals.KeystoreKeys;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.run.Run;
import java.util.ArrayList;
import java.util.List;
import org.apache.jmeter.protocol.http.control.CookieManager;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/** What all of one user's HTTP elements share: its connections, and the cookies that it keeps itself. For that user's thread. */
final class HttpUser {
    private static final String VARIABLE = "proofload.httpUser";
    private static final int MOST_CLIENTS = 16;

    private final JMeterContext context;
    private final JMeterVariables variables;
    private final Connectors connectors;
    private final int number;
    private final SharedFields.Values parameters = Connectors.parameters();
    private final List<WebClient> clients = new ArrayList<>(1);
    private @Nullable ManagedCookies ownCookies;
    private boolean hasBrowser;
    private int loop;

    private HttpUser(JMeterContext context) {
        Run run = CurrentRun.current();
        this.context = context;
        variables = context.getVariables();
        connectors = Connectors.of(run);
        number = UserNumber.amongAll(run);
        loop = variables.getIteration();
    }

    static HttpUser ofCaller() {
        JMeterContext context = JMeterContextService.getContext();
        // A plugin that runs samplers side by side lends them the user's variables.
        if (context.getVariables().getObject(VARIABLE) instanceof HttpUser known && known.context.equals(context)) {
            return known;
        }
        HttpUser user = new HttpUser(context);
        context.getVariables().putObject(VARIABLE, user);
        return user;
    }

    JMeterVariables variables() {
        return variables;
    }

    Connectors connectors() {
        return connectors;
    }

    SharedFields.Values parameters() {
        return parameters;
    }

    /** Unless its thread group keeps the same user, each loop comes as a new one. */
    void followLoop() {
        if (loop == variables.getIteration()) {
            return;
        }
        loop = variables.getIteration();
        if (!variables.isSameUserOnNextIteration()) {
            if (ownCookies != null) {
                ownCookies.clear();
            }
            if (JMeterUtils.getPropDefault("httpclient.reset_state_on_thread_group_iteration", true)) {
                clients.forEach(WebClient::reset);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Equal settings seldom have two connectors.
    WebClient client(Connector connector) {
        for (WebClient client : clients) {
            if (client.connector() == connector) {
                return client;
            }
        }
        if (clients.size() == MOST_CLIENTS) {
            clients.remove(0).close();
        }
        WebClient client = connector.newClient(number);
        client.useKeys(KeystoreKeys.managers());
        clients.add(client);
        return client;
    }

    ManagedCookies ownCookies() {
        if (ownCookies == null) {
            ownCookies = newCookies();
        }
        return ownCookies;
    }

    /** A user's first browser shares its cookies. Any other has its own, so that two can log in to one app. */
    ManagedCookies cookiesOfNewBrowser() {
        boolean first = !hasBrowser;
        hasBrowser = true;
        return first ? ownCookies() : newCookies();
    }

    private static ManagedCookies newCookies() {
        CookieManager manager = new CookieManager();
        manager.testStarted();
        // As in a plan, the original keeps the cookies that a copy goes back to.
        return new ManagedCookies((CookieManager) manager.clone());
    }

    void close() {
        clients.forEach(WebClient::close);
        clients.clear();
    }
}
