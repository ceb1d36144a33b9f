package dev.proofload.mqtt.accounting;

import dev.proofload.run.recorder.Meters;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The section's measures, as a run records them and {@code MqttSection} reads them. Safe for any thread. */
public final class Counts {
    public static final String PUBLISHED = "mqtt.published";
    public static final String RECEIVED = "mqtt.received";
    public static final String LOST = "mqtt.lost";
    public static final String DUPLICATED = "mqtt.duplicated";
    public static final String REORDERED = "mqtt.reordered";
    public static final String LATENCY = "mqtt.latency";
    /** The part of the loss and of the duplicates that the delivery's QoS forbids. */
    public static final String LOST_RELIABLE = "mqtt.lostAtQos1Or2";

    public static final String DUPLICATED_EXACT = "mqtt.duplicatedAtQos2";
    public static final String RETAINED = "mqtt.retained";
    public static final String FOREIGN = "mqtt.foreign";
    public static final String OVERLAPPING = "mqtt.overlapping";
    public static final String UNEXPECTED = "mqtt.unexpected";
    /** Still awaited when a session ended. */
    public static final String ABANDONED = "mqtt.abandoned";
    /** Published for a session that was away, and whose expiry then passed. */
    public static final String EXPIRED = "mqtt.expired";

    /** Still awaited when the expected messages ran out of room. */
    public static final String FORGOTTEN = "mqtt.forgotten";

    public static final String UNREAD = "mqtt.unread";
    public static final String CLIENTS = "mqtt.clients";
    public static final String DRAIN_SECONDS = "mqtt.drainSeconds";
    /** Followed by an {@link Accounting}: the messages sent with it. */
    public static final String SENT_WITH = "mqtt.sentWith.";

    final Meters.Counter published;
    public final Meters.Counter received;
    final Meters.Counter lost;
    final Meters.Counter duplicated;
    final Meters.Counter reordered;
    final Meters.Timer latency;
    private final Meters meters;
    private final Map<Accounting, Meters.Counter> sentWith = new EnumMap<>(Accounting.class);

    Counts(Meters meters) {
        this.meters = meters;
        published = meters.counter(PUBLISHED);
        received = meters.counter(RECEIVED);
        lost = meters.counter(LOST);
        duplicated = meters.counter(DUPLICATED);
        reordered = meters.counter(REORDERED);
        latency = meters.timer(LATENCY);
        Stream.of(Accounting.values()).forEach(mode -> sentWith.put(mode, meters.counter(SENT_WITH + mode)));
    }

    public void countPublished(Accounting accounting) {
        published.increment();
        Objects.requireNonNull(sentWith.get(accounting)).increment();
    }

    void countLost(long deliveries, boolean reliable) {
        lost.add(deliveries);
        add(LOST_RELIABLE, reliable ? deliveries : 0);
    }

    public void add(String name, long amount) {
        meters.counter(name).add(amount);
    }
}
