package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.Accounts;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.PreciseResult;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.RunningPlan;
import dev.proofload.jmeter.SharesItsLoad;
import dev.proofload.jmeter.StartValues;
import dev.proofload.mqtt.Answer;
import dev.proofload.mqtt.Clients;
import dev.proofload.mqtt.ConnectionSettings;
import dev.proofload.mqtt.Fleet;
import dev.proofload.mqtt.Message;
import dev.proofload.mqtt.MqttFailure;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.settings.Account;
import dev.proofload.settings.BadInputException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** Drives a {@link Fleet} on its JMeter thread. Each call gives one of the devices' samples, or none while they idle. */
public final class MqttFleet extends AbstractSampler implements RunElement, SharesItsLoad, ThreadListener {
    private static final long serialVersionUID = 1L;
    /** JMeter looks whether its thread should stop only between samples. */
    private static final Duration LONGEST_CALL = Duration.ofMillis(100);

    private final transient Queue<PreciseResult> finished = new ConcurrentLinkedQueue<>();
    private transient @Nullable Fleet fleet;

    @Override
    public void prepare(Run run) {
        StartValues.check(this, FleetFields.FORM);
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
    public boolean applies(ConfigTestElement config) {
        return false;
    }

    @Override
    public @Nullable SampleResult sample(@Nullable Entry unused) {
        boolean going = true;
        try {
            if (fleet == null) {
                Run run = RunBinding.current();
                Fleet.Plan plan = FleetFields.plan(this);
                fleet = new Fleet(
                        Clients.of(run), plan, new Described(run, run.share().of(plan.devices())));
            }
            long until = System.nanoTime() + LONGEST_CALL.toNanos();
            while (going && finished.isEmpty() && System.nanoTime() - until < 0) {
                going = fleet.advance(LONGEST_CALL);
            }
        } catch (BadInputException e) {
            RunBinding.current().refuse(e);
            going = false;
        } catch (InterruptedException e) {
            going = false;
        }
        if (!going && finished.isEmpty()) {
            getThreadContext().getThread().stop();
        }
        return finished.poll();
    }

    @Override
    public void threadStarted() {}

    @Override
    public void threadFinished() {
        if (fleet != null) {
            fleet.close();
        }
    }

    /** Evaluates the fields for each device, with its number and its account in the variables. */
    private final class Described implements Fleet.Devices {
        private final Run run;
        private final MqttConnection connection;
        private final IntFunction<Optional<Account>> accounts;
        private final MessageFields message = new MessageFields(MqttFleet.this, true);

        Described(Run run, int devices) {
            this.run = run;
            connection = MqttConnection.usedBy(MqttFleet.this, FieldValues.read(MqttFleet.this, ConnectionFields.NAME));
            accounts = Accounts.forMany(run, connection, devices);
        }

        @Override
        public ConnectionSettings settings(int position) {
            return ConnectionFields.read(
                    connection,
                    become(position),
                    accounts.apply(position),
                    Clients.of(run).newClientId());
        }

        @Override
        public Message message(int position) {
            return message.read(become(position), ConnectionFields.isVersion5(connection));
        }

        @Override
        public Fleet.Sample start(Fleet.Activity activity, ConnectionSettings device) {
            PreciseResult result = PreciseResult.started(activity.toString());
            result.setSamplerData(device.clientId());
            return new Fleet.Sample() {
                @Override
                public void succeeded(Answer answer) {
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
            getThreadContext().getVariables().put("device", device.user());
            return device;
        }
    }
}
