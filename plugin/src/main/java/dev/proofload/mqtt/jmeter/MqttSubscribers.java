package dev.proofload.mqtt.jmeter;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.mqtt.MqttSection;
import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.client.Clients;
import dev.proofload.mqtt.client.ConnectionSettings;
import dev.proofload.mqtt.client.Subscriber;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.jmeter.engine.util.NoThreadClone;
import org.apache.jmeter.testelement.TestElement;
import org.jspecify.annotations.Nullable;

/** Subscribers that need no JMeter thread. The plan's own element starts them; the users' copies do next to nothing. */
public final class MqttSubscribers extends FormConfig implements NoThreadClone {
    private static final String ACCOUNT = "Account";

    static final Field<Integer> COUNT = Field.of(
                    "subscribers",
                    "Subscribers",
                    "How many, each with a connection of its own.",
                    "1",
                    Parsers.integer(0, 50_000))
            .following("subscribers");
    static final Field<String> FILTERS = Field.text(
                    "filters",
                    "Topic filters",
                    "One a line. A level that holds {user} or {username} stands for every user's.",
                    "proofload/#")
            .editedAs(Field.Editor.LINES);
    static final Field<Boolean> SHARED = Field.flag(
                    "sharedSubscription",
                    "Shared subscription",
                    "Whether they share the messages as one group, in place of each getting all.",
                    false)
            .following("sharedSubscription");
    static final Field<Optional<Double>> ALLOWED_LOSS = Field.of(
            "allowedLoss",
            "Allowed loss (%)",
            "The limit on mqtt.lost when the run has no other. It matters at QoS 0, since any loss at QoS 1 or 2 fails. Empty sets none.",
            "1",
            Parsers.optional(Parsers.decimal(0, 100)));
    static final Field<String> USERNAME = Field.text(
                    "subscriberUsername", "Username", "Empty is the connection's, or the first in its users file.", "")
            .following("subscriberUsername")
            .under(ACCOUNT);
    static final Field<String> PASSWORD = Field.text("subscriberPassword", "Password", "That account's password.", "")
            .following("subscriberPassword")
            .under(ACCOUNT);
    static final Form FORM = Form.of(
            "MQTT Subscribers",
            "Background subscribers that account for every message. They are subscribed before the first user starts, and wait"
                    + " for the last message after the last user ends. Put it beside its MQTT Connection.",
            MqttConnectionFields.NAME,
            COUNT,
            FILTERS,
            MessageFields.QOS,
            SHARED,
            ALLOWED_LOSS,
            USERNAME,
            PASSWORD);

    private static final long serialVersionUID = 1L;
    /** A burst of connections past a broker's backlog would stall for seconds. */
    private static final int CONNECTING_AT_ONCE = 100;

    private transient volatile @Nullable Limit lossLimit;

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        RunningPlan plan = RunningPlan.current();
        if (run.isRefused()) {
            return;
        }
        MqttConnection connection = MqttConnection.named(
                plan.inScopeOf(this, MqttConnection.class), this, fields().get(MqttConnectionFields.NAME));
        List<MqttTopicFilter> filters = filters(run);
        int count = fields().get(COUNT);
        if (count == 0) {
            return;
        }
        lossLimit = fields().get(ALLOWED_LOSS)
                .filter(percent -> anythingIsAccounted(plan))
                .map(percent -> Limits.parse(MqttSection.LOSS_METRIC + " <= "
                                + BigDecimal.valueOf(percent)
                                        .stripTrailingZeros()
                                        .toPlainString() + "%")
                        .get(0))
                .orElse(null);
        Clients clients = Clients.of(run);
        Optional<Account> account = account(run, connection);
        MqttQos qos = fields().get(MessageFields.QOS);
        List<CompletableFuture<Boolean>> starting = new ArrayList<>();
        for (int started = 1; started <= count; started++) {
            ConnectionSettings settings =
                    MqttConnectionFields.read(connection, run, account, clients.newClientId(), Optional.empty());
            starting.add(new Subscriber(clients, getName(), settings, filters, qos).start());
            if (started % CONNECTING_AT_ONCE == 0 || started == count) {
                if (starting.stream().map(CompletableFuture::join).toList().contains(false)) {
                    return;
                }
                starting.clear();
            }
        }
    }

    /** Only now are all the run's own limits known. */
    @Override
    public void threadStarted() {
        Limit limit = lossLimit;
        lossLimit = null;
        Run run = CurrentRun.current();
        if (limit != null
                && Limits.parse(run.info().limits()).stream()
                        .noneMatch(given -> given.metric().name().equals(MqttSection.LOSS_METRIC))) {
            run.addLimit(limit);
        }
    }

    private static boolean anythingIsAccounted(RunningPlan plan) {
        return Stream.<TestElement>concat(plan.all(MqttPublish.class).stream(), plan.all(MqttFleet.class).stream())
                .anyMatch(publisher -> !StartValues.areKnown(publisher, MessageFields.ACCOUNTING)
                        || !FieldValues.text(publisher, MessageFields.ACCOUNTING)
                                .strip()
                                .equalsIgnoreCase(Accounting.OFF.toString()));
    }

    private List<MqttTopicFilter> filters(Run run) {
        String share = fields().get(SHARED) ? "$share/proofload-" + run.id() + "-" + run.engineIndex() + "/" : "";
        return fields().parse(
                        FILTERS,
                        text -> Parsers.required("a topic filter")
                                .apply(text)
                                .lines()
                                .filter(line -> !line.isBlank())
                                .map(line -> MqttParsers.filter(
                                        share + Placeholders.example(run).fill(Placeholders.forAllUsers(line.strip()))))
                                .toList());
    }

    private Optional<Account> account(Run run, MqttConnection connection) {
        String username = fields().get(USERNAME).strip();
        if (username.isEmpty()) {
            return Accounts.forMany(run, connection, 1).apply(0);
        }
        String password = fields().get(PASSWORD);
        run.secrets().add(password);
        return Optional.of(new Account(username, password, Map.of()));
    }
}
