package dev.proofload.mqtt;

import dev.proofload.run.Meters;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The section's measures, as a run records them and {@link MqttSection} reads them. Safe for any thread. */
final class Counts {
    static final String PUBLISHED = "mqtt.published";
    static final String RECEIVED = "mqtt.received";
    static final String LOST = "mqtt.lost";
    static final String DUPLICATED = "mqtt.duplicated";
    static final String REORDERED = "mqtt.reordered";
    static final String LATENCY = "mqtt.latency";
    /** The part of the loss and of the duplicates that the delivery's QoS forbids. */
    static final String LOST_RELIABLE = "mqtt.lostAtQos1Or2";

    static final String DUPLICATED_EXACT = "mqtt.duplicatedAtQos2";
    static final String RETAINED = "mqtt.retained";
    static final String FOREIGN = "mqtt.foreign";
    static final String OVERLAPPING = "mqtt.overlapping";
    static final String UNEXPECTED = "mqtt.unexpected";
    /** Still awaited when a session ended. */
    static final String ABANDONED = "mqtt.abandoned";
    /** Published for a session that was away, and whose expiry then passed. */
    static final String EXPIRED = "mqtt.expired";

    /** Still awaited when the ledger ran out of room. */
    static final String FORGOTTEN = "mqtt.forgotten";

    static final String UNREAD = "mqtt.unread";
    static final String CLIENTS = "mqtt.clients";
    static final String DRAIN_SECONDS = "mqtt.drainSeconds";
    /** Followed by an {@link Accounting}: the messages sent with it. */
    static final String SENT_WITH = "mqtt.sentWith.";

    final Meters.Counter published;
    final Meters.Counter received;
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

    void countPublished(Accounting accounting) {
        published.increment();
        Objects.requireNonNull(sentWith.get(accounting)).increment();
    }

    void countLost(long deliveries, boolean reliable) {
        lost.add(deliveries);
        add(LOST_RELIABLE, reliable ? deliveries : 0);
    }

    void add(String name, long amount) {
        meters.counter(name).add(amount);
    }
}
