package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.mqtt.fleet.Fleet;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Shape;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.util.JMeterUtils;

/** The MQTT Fleet's fields, and the load that they describe. */
final class FleetFields {
    private static final String GROUP = "Fleet";

    static final Field<Integer> DEVICES = Field.of(
                    "devices",
                    "Devices",
                    "How many, each with a connection of its own. The parameter threadCount sets it too.",
                    "1000",
                    Parsers.integer(1, CommonParameters.MOST_USERS))
            .following("devices")
            .under(GROUP);
    static final Field<Double> CONNECT_RATE = Field.of(
                    "connectRate",
                    "Connect rate (/s)",
                    "Devices that start each second. The parameter rampUpPeriod sets it too.",
                    "100",
                    Parsers.decimal(0.001, 1_000_000))
            .following("connectRate")
            .under(GROUP);
    static final Field<Duration> INTERVAL = Field.of(
                    "publishInterval",
                    "Publish interval (ms)",
                    "The time between one device's messages. The devices are spread over it.",
                    "10000",
                    Parsers.millis(1))
            .following("publishInterval")
            .under(GROUP);
    static final Field<Duration> DEFAULT_DURATION = Field.of(
                    "defaultDuration",
                    "Default duration (s)",
                    "How long it runs after the last device has started, given neither a duration nor loops.",
                    "60",
                    Parsers.seconds(0.001))
            .under(GROUP);

    static final Form FORM = new Form(
            "MQTT Fleet",
            "Runs many devices on one thread, and gives each connect and publish as a sample. Put it alone in a JMeter Thread"
                    + " Group with one thread that loops for ever; it ends that thread itself.",
            MessageFields.join(
                    MessageFields.join(List.of(MqttConnectionFields.NAME), MessageFields.ALL),
                    List.of(
                            DEVICES,
                            CONNECT_RATE,
                            INTERVAL,
                            CommonParameters.DURATION.under(GROUP),
                            CommonParameters.LOOPS.under(GROUP),
                            DEFAULT_DURATION)));

    private FleetFields() {}

    static Fleet.Plan plan(TestElement element) {
        int devices = standsIn(element, CommonParameters.THREAD_COUNT, DEVICES)
                ? FieldValues.read(element, CommonParameters.THREAD_COUNT)
                : FieldValues.read(element, DEVICES);
        double rate = standsIn(element, CommonParameters.RAMP_UP_PERIOD, CONNECT_RATE)
                ? devices
                        * 1e9
                        / Math.max(
                                1,
                                FieldValues.read(element, CommonParameters.RAMP_UP_PERIOD)
                                        .toNanos())
                : FieldValues.read(element, CONNECT_RATE);
        Optional<Long> loops = FieldValues.read(element, CommonParameters.LOOPS);
        Optional<Duration> duration = FieldValues.read(element, CommonParameters.DURATION);
        if (loops.isEmpty() && duration.isEmpty()) {
            duration = Optional.of(
                    FieldValues.read(element, DEFAULT_DURATION).plusMillis((long) (devices * 1000L / rate)));
        }
        return new Fleet.Plan(devices, rate, FieldValues.read(element, INTERVAL), duration, loops);
    }

    /** Whether the run asks for a shape, which a fleet would otherwise ignore in silence. */
    static boolean isGivenShape(TestElement element) {
        return FieldValues.read(element, CommonParameters.SHAPE) != Shape.RAMP
                || Stream.of(CommonParameters.RATE, CommonParameters.STEPS, CommonParameters.SPIKE_USERS)
                        .anyMatch(field -> !FieldValues.text(element, field).isBlank());
    }

    private static boolean standsIn(TestElement element, Field<?> common, Field<?> own) {
        return FieldValues.followsParameter(element, own)
                && JMeterUtils.getProperty(own.parameter()) == null
                && JMeterUtils.getProperty(common.parameter()) != null;
    }
}
