package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.binding.UserNumber;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.InScope;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.mqtt.client.Clients;
import dev.proofload.mqtt.client.ConnectionSettings;
import dev.proofload.mqtt.client.MqttWarmStart;
import dev.proofload.mqtt.client.UserClient;
import dev.proofload.net.tls.TlsWarmStart;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Run;
import dev.proofload.run.generator.WarmStart;
import dev.proofload.settings.Account;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/** A broker and how to connect to it. Each user's copy holds that user's client, and only that user's thread uses it. */
public final class MqttConnection extends FormConfig {
    private static final long serialVersionUID = 1L;

    private final transient PerUser<User> user = perUser(User::new, User::close);

    /** The nearest connection that the element names, among those in scope of the calling user's current sampler. */
    static MqttConnection usedBy(TestElement element, String name) {
        return named(InScope.all(MqttConnection.class), element, name);
    }

    static MqttConnection named(List<MqttConnection> candidates, TestElement element, String name) {
        List<String> others = new ArrayList<>();
        for (MqttConnection connection : candidates) {
            String its = connection.fields().get(MqttConnectionFields.NAME);
            if (its.equals(name)) {
                return connection;
            }
            others.add(its);
        }
        throw Parsers.unexpected(
                        name,
                        "the name of an MQTT Connection in its scope, where there "
                                + (others.isEmpty() ? "is none. Add one from Add > Config Element" : "are " + others))
                .at(FieldValues.place(element, MqttConnectionFields.NAME));
    }

    @Override
    public Form form() {
        return MqttConnectionFields.FORM;
    }

    @Override
    public void check(Run run) {
        MqttConnectionFields.check(run, this);
        RunningPlan plan = RunningPlan.current();
        Accounts.check(run, this, plan, plan.groupsOf(plan.inScopeOf(this, MqttSampler.class)));
    }

    @Override
    public void makeClientReady(Run run) {
        WarmStart.of(run).add("MQTT", MqttWarmStart::run);
        if (!StartValues.areKnown(this, MqttConnectionFields.URL)
                || fields().get(MqttConnectionFields.URL).isSecure()) {
            WarmStart.of(run).add("TLS", TlsWarmStart::run);
        }
    }

    Placeholders user() {
        return user.get().placeholders;
    }

    /** The user's client. While it is not connected, a change in the settings' variables makes a new one. */
    UserClient client() {
        return user.get().client();
    }

    /** An account's name and other columns become variables. */
    static void expose(Account account) {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        account.details().forEach(variables::put);
        variables.put("username", account.username());
    }

    private final class User {
        private final Run run = CurrentRun.current();
        private final Optional<AccountPool.Loan> loan = Accounts.borrow(run, MqttConnection.this);
        private final String defaultId = Clients.of(run).newClientId();
        private final Placeholders placeholders;
        private @Nullable UserClient client;

        User() {
            Optional<Account> account = loan.map(AccountPool.Loan::account);
            account.ifPresent(MqttConnection::expose);
            placeholders = Placeholders.of(run, UserNumber.onThisEngine(run), account);
        }

        UserClient client() {
            if (client != null && client.isConnected()) {
                return client;
            }
            Optional<Account> account =
                    Accounts.borrow(run, MqttConnection.this).map(AccountPool.Loan::account);
            ConnectionSettings settings =
                    MqttConnectionFields.read(MqttConnection.this, placeholders, account, defaultId);
            if (client == null) {
                client = new UserClient(Clients.of(run), UserNetwork.ofCaller(run), settings);
            } else if (!client.settings().equals(settings)) {
                client = client.replacedWith(settings);
            }
            return client;
        }

        void close() {
            if (client != null) {
                client.retire();
            }
            loan.ifPresent(AccountPool.Loan::close);
        }
    }
}
