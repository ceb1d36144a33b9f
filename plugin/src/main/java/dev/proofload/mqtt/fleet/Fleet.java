package dev.proofload.mqtt.fleet;

import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.client.Acknowledgement;
import dev.proofload.mqtt.client.Clients;
import dev.proofload.mqtt.client.Connection;
import dev.proofload.mqtt.client.ConnectionSettings;
import dev.proofload.mqtt.client.MqttFailure;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.run.Share;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/**
 * Many mostly idle devices without a thread each. One thread drives them all through {@link #advance}, and so is the
 * only one to touch their state and to read the plan's variables; their event loops only hand it outcomes.
 */
public final class Fleet implements AutoCloseable {
    /** Multiples of it, less their whole parts, spread any number of devices evenly over an interval. */
    private static final double GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

    private static final long LATE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** What becomes a sample. {@code toString()} is its label. */
    public enum Activity {
        CONNECT,
        PUBLISH,
        RECONNECT,
        /** Always a failure: the connection was lost. */
        DISCONNECTED;

        @Override
        public String toString() {
            return StringUtils.capitalize(name().toLowerCase(Locale.ROOT));
        }
    }

    /** Whichever of {@code duration} and {@code loops}, the publishes of each device, comes first ends it. */
    public record Plan(
            int devices, double connectRate, Duration interval, Optional<Duration> duration, Optional<Long> loops) {}

    /** The devices as a plan describes them, by position from 0. Called on the driving thread. */
    public interface Devices {
        ConnectionSettings settings(int position);

        Message message(int position);

        /** Starts a sample's clock. */
        Sample start(Activity activity, ConnectionSettings device);
    }

    /** Ended once, on any thread. */
    public interface Sample {
        void succeeded(Acknowledgement answer);

        void failed(MqttFailure failure);
    }

    private record Task(long dueNanos, Runnable action) {}

    private final Clients clients;
    private final NetworkFaults faults;
    private final Plan plan;
    private final Devices described;
    private final Outages outages;
    private final Share share;
    private final long origin = System.nanoTime();
    private final List<Device> devices = new ArrayList<>();
    private final PriorityQueue<Task> tasks = new PriorityQueue<>(Comparator.comparingLong(Task::dueNanos));
    private final BlockingQueue<Runnable> outcomes = new LinkedBlockingQueue<>();
    private long actionDue;
    private int underWay;
    private int devicesDone;

    public Fleet(Clients clients, NetworkFaults faults, Plan plan, Devices described) {
        this.faults = faults;
        this.clients = clients;
        this.plan = plan;
        this.described = described;
        this.outages = new Outages(clients.run.meters());
        this.share = clients.run.share();
        scheduleDevice();
    }

    /** Does one thing, or waits at most this long for one. False once the load is over and nothing is under way. */
    public boolean advance(Duration longestWait) throws InterruptedException {
        boolean over = devicesDone == share.of(plan.devices())
                || plan.duration().filter(time -> now() >= time.toNanos()).isPresent();
        Task next = over ? null : tasks.peek();
        long untilNext = next == null ? Long.MAX_VALUE : next.dueNanos() - now();
        if (over && underWay == 0 && outcomes.isEmpty()) {
            return false;
        }
        Runnable outcome = outcomes.poll(Math.min(untilNext, longestWait.toNanos()), TimeUnit.NANOSECONDS);
        if (outcome != null) {
            outcome.run();
        } else if (untilNext <= 0) {
            Task task = tasks.remove();
            actionDue = task.dueNanos();
            task.action().run();
        }
        return true;
    }

    @Override
    public void close() {
        outages.close();
        for (Device device : devices) {
            clients.retire(device.connection);
            clients.expectedMessages.counts.add(FleetSection.NOT_BACK, device.neverAdmitted ? 1 : 0);
            if (device.position > 0) {
                clients.run.recorder().userEnded();
            }
        }
        devices.clear();
    }

    private long now() {
        return System.nanoTime() - origin;
    }

    /** Each device counts as a user, so that the run has levels of load. The driving thread stands for the first. */
    private void addDevice() {
        Device device = new Device(devices.size());
        devices.add(device);
        if (device.position > 0) {
            clients.run.recorder().userStarted();
        }
        clients.expectedMessages.counts.add(FleetSection.DEVICES, 1);
        device.connect(Activity.CONNECT);
        scheduleDevice();
    }

    private void scheduleDevice() {
        int number = share.number(devices.size());
        if (number < plan.devices()) {
            tasks.add(new Task((long) (number * 1e9 / plan.connectRate()), this::addDevice));
        }
    }

    private final class Device implements Connection.Listener {
        private final int position;
        private final Connection connection;
        private boolean connected;
        private boolean away;
        private boolean neverAdmitted;
        private long published;

        Device(int position) {
            this.position = position;
            this.connection = clients.open(described.settings(position), faults, this);
            connection.outbox.shareHeapAmong(share.of(plan.devices()));
        }

        @Override
        public void lost(MqttFailure failure) {
            outcomes.add(() -> {
                if (connected) {
                    connected = false;
                    away = true;
                    outages.deviceLeft();
                    described.start(Activity.DISCONNECTED, connection.settings).failed(failure);
                    reconnectLater();
                }
            });
        }

        void connect(Activity activity) {
            perform(activity, "CONNACK", connection::connect, succeeded -> {
                connected = succeeded;
                neverAdmitted = !succeeded && !away;
                if (!succeeded) {
                    reconnectLater();
                } else if (away) {
                    away = false;
                    outages.deviceReturned();
                }
                if (activity == Activity.CONNECT) {
                    publishAt(now()
                            + (long) (share.number(position)
                                    * GOLDEN_RATIO
                                    % 1
                                    * plan.interval().toNanos()));
                }
            });
        }

        private void reconnectLater() {
            tasks.add(new Task(now() + connection.backOffNanos(), () -> connect(Activity.RECONNECT)));
        }

        private void publishAt(long due) {
            tasks.add(new Task(due, () -> {
                Message message = described.message(position);
                perform(
                        Activity.PUBLISH,
                        "acknowledgement",
                        () -> connection.outbox.publish(message, null, null),
                        succeeded -> {});
                if (++published < plan.loops().orElse(Long.MAX_VALUE)) {
                    publishAt(due + plan.interval().toNanos());
                } else {
                    devicesDone++;
                }
            }));
        }

        private void perform(
                Activity activity,
                String awaited,
                Supplier<CompletableFuture<Acknowledgement>> action,
                Consumer<Boolean> then) {
            ConnectionSettings settings = connection.settings;
            Sample sample = described.start(activity, settings);
            underWay++;
            long due = actionDue;
            // An event loop that has fallen behind would otherwise pass for a slow broker.
            connection.onItsTurn(() -> {
                clients.expectedMessages.counts.add(FleetSection.ACTIONS, 1);
                clients.expectedMessages.counts.add(FleetSection.LATE_ACTIONS, now() - due > LATE_NANOS ? 1 : 0);
            });
            var unused = action.get()
                    .orTimeout(settings.timeout().toMillis(), TimeUnit.MILLISECONDS)
                    .whenComplete((answer, failure) -> {
                        if (failure == null) {
                            sample.succeeded(answer);
                        } else {
                            sample.failed(MqttFailure.of(failure, awaited, settings));
                        }
                        outcomes.add(() -> {
                            underWay--;
                            then.accept(failure == null);
                        });
                    });
        }
    }
}
