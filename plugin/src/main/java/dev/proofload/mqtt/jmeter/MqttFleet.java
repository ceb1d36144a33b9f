package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.SharesItsLoad;
import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.element.Accounts;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.PerUser;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.client.Acknowledgement;
import dev.proofload.mqtt.client.Clients;
import dev.proofload.mqtt.client.ConnectionSettings;
import dev.proofload.mqtt.client.MqttFailure;
import dev.proofload.mqtt.fleet.Fleet;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Form;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** Drives a {@link Fleet} on its JMeter thread. Each call gives one of the devices' samples, or none while they idle. */
public final class MqttFleet extends FormSampler implements SharesItsLoad {
    static final String DEVICE_VARIABLE = "device";

    private static final long serialVersionUID = 1L;
    /** JMeter looks whether its thread should stop only between samples. */
    private static final Duration LONGEST_CALL = Duration.ofMillis(100);

    private final transient Queue<PreciseResult> finished = new ConcurrentLinkedQueue<>();
    private final transient PerUser<Fleet> fleet = perUser(this::newFleet, Fleet::close);

    @Override
    public Form form() {
        return FleetFields.FORM;
    }

    @Override
    public void check(Run run) {
        fields().checkKnown(FleetFields.FORM);
        MessageFields.check(run, this, true);
        RunningPlan plan = RunningPlan.current();
        if (plan.liveUsers(plan.groupsOf(List.of(this))) > 1) {
            throw new BadInputException(
                    '"' + getName() + "\" runs all its devices on one thread. Give its thread group one thread.");
        }
        if (FleetFields.isGivenShape(this)) {
            run.report(Finding.note(
                    "fleet-has-no-shape",
                    "The shape does not apply to \"" + getName()
                            + "\". Its load is set by devices, connectRate and publishInterval."));
        }
    }

    @Override
    protected @Nullable SampleResult perform() {
        boolean going = true;
        try {
            Fleet devices = fleet.get();
            long until = System.nanoTime() + LONGEST_CALL.toNanos();
            while (going && finished.isEmpty() && System.nanoTime() - until < 0) {
                going = devices.advance(LONGEST_CALL);
            }
        } catch (BadInputException e) {
            CurrentRun.current().refuse(e);
            going = false;
        } catch (InterruptedException e) {
            going = false;
        }
        if (!going && finished.isEmpty()) {
            getThreadContext().getThread().stop();
        }
        return finished.poll();
    }

    private Fleet newFleet() {
        Run run = CurrentRun.current();
        Fleet.Plan plan = FleetFields.plan(this);
        return new Fleet(
                Clients.of(run),
                UserNetwork.ofCaller(run),
                plan,
                new Described(run, run.share().of(plan.devices())));
    }

    /** Evaluates the fields for each device, with its number and its account in the variables. */
    private final class Described implements Fleet.Devices {
        private final Run run;
        private final MqttConnection connection;
        private final IntFunction<Optional<Account>> accounts;
        private final MessageFields message = new MessageFields(MqttFleet.this, true);

        Described(Run run, int devices) {
            this.run = run;
            connection = MqttConnection.usedBy(MqttFleet.this, fields().get(MqttConnectionFields.NAME));
            accounts = Accounts.forMany(run, connection, devices);
        }

        @Override
        public ConnectionSettings settings(int position) {
            return MqttConnectionFields.read(
                    connection,
                    become(position),
                    accounts.apply(position),
                    Clients.of(run).newClientId());
        }

        @Override
        public Message message(int position) {
            return message.read(become(position), MqttConnectionFields.isVersion5(connection));
        }

        @Override
        public Fleet.Sample start(Fleet.Activity activity, ConnectionSettings device) {
            PreciseResult result = PreciseResult.started(activity.toString());
            result.setSamplerData(device.clientId());
            return new Fleet.Sample() {
                @Override
                public void succeeded(Acknowledgement answer) {
                    finished.add(Results.succeed(result, answer));
                }

                @Override
                public void failed(MqttFailure failure) {
                    finished.add(Results.fail(result, failure));
                }
            };
        }

        private Placeholders become(int position) {
            Optional<Account> account = accounts.apply(position);
            account.ifPresent(MqttConnection::expose);
            Placeholders device = Placeholders.of(run, position, account);
            getThreadContext().getVariables().put(DEVICE_VARIABLE, device.user());
            return device;
        }
    }
}
