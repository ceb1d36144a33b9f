package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.Accounts;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.FixedConfig;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.RunningPlan;
import dev.proofload.jmeter.UserNumber;
import dev.proofload.mqtt.Clients;
import dev.proofload.mqtt.ConnectionSettings;
import dev.proofload.mqtt.UserClient;
import dev.proofload.run.AccountPool;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.Parsers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.ThreadListener;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.SamplePackage;
import org.jspecify.annotations.Nullable;

/** A broker and how to connect to it. Each user's copy holds that user's client, and only that user's thread uses it. */
public final class MqttConnection extends FixedConfig implements RunElement, NoConfigMerge, ThreadListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable UserClient client;
    private transient @Nullable Placeholders user;
    private transient AccountPool.@Nullable Loan loan;
    private String defaultId = "";

    /** The nearest connection that the element names, among those in scope of the calling user's current sampler. */
    static MqttConnection usedBy(TestElement element, String name) {
        SamplePackage pack =
                (SamplePackage) JMeterContextService.getContext().getVariables().getObject(JMeterThread.PACKAGE_OBJECT);
        return named(pack.getConfigs(), element, name);
    }

    static MqttConnection named(List<? extends TestElement> candidates, TestElement element, String name) {
        List<String> others = new ArrayList<>();
        for (TestElement candidate : candidates) {
            if (candidate instanceof MqttConnection connection) {
                String its = FieldValues.read(connection, ConnectionFields.NAME);
                if (its.equals(name)) {
                    return connection;
                }
                others.add(its);
            }
        }
        throw Parsers.unexpected(
                        name,
                        "the name of an MQTT Connection in its scope, where there "
                                + (others.isEmpty() ? "is none. Add one from Add > Config Element" : "are " + others))
                .at(FieldValues.place(element, ConnectionFields.NAME));
    }

    @Override
    public void prepare(Run run) {
        ConnectionFields.check(run, this);
        RunningPlan plan = RunningPlan.current();
        Accounts.check(run, this, plan, plan.groupsOf(plan.inScopeOf(this, MqttSampler.class)));
    }

    Placeholders user() {
        if (user == null) {
            Run run = RunBinding.current();
            loan = Accounts.borrow(run, this).orElse(null);
            account().ifPresent(MqttConnection::expose);
            user = Placeholders.of(run, UserNumber.onThisEngine(run), account());
            defaultId = Clients.of(run).newClientId();
        }
        return user;
    }

    /** The user's client. While it is not connected, a change in the settings' variables makes a new one. */
    UserClient client() {
        if (client != null && client.isConnected()) {
            return client;
        }
        Placeholders placeholders = user();
        Optional<Account> account = Accounts.borrow(placeholders.run(), this).map(AccountPool.Loan::account);
        ConnectionSettings settings = ConnectionFields.read(this, placeholders, account, defaultId);
        if (client == null) {
            client = new UserClient(Clients.of(placeholders.run()), settings);
        } else if (!client.settings().equals(settings)) {
            client = client.replacedWith(settings);
        }
        return client;
    }

    /** An account's name and other columns become variables. */
    static void expose(Account account) {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        account.details().forEach(variables::put);
        variables.put("username", account.username());
    }

    @Override
    public void threadStarted() {}

    @Override
    public void threadFinished() {
        if (client != null) {
            client.retire();
            client = null;
        }
        if (loan != null) {
            loan.close();
        }
    }

    private Optional<Account> account() {
        return Optional.ofNullable(loan).map(AccountPool.Loan::account);
    }
}
