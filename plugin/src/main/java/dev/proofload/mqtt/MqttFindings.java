package dev.proofload.mqtt;

import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Counts;
import dev.proofload.mqtt.accounting.ExpectedMessages;
import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.measures.Measures;
import java.util.ArrayList;
import java.util.List;

/** Holds what arrived against what each QoS promises. */
final class MqttFindings {
    private static final double MOST_ABANDONED = 0.1;

    private MqttFindings() {}

    static List<Finding> of(Measures whole) {
        List<Finding> findings = new ArrayList<>();
        long lost = whole.counter(Counts.LOST);
        long expected = lost + whole.counter(Counts.RECEIVED);
        long reliable = whole.counter(Counts.LOST_RELIABLE);
        long exact = whole.counter(Counts.DUPLICATED_EXACT);
        String among = " of " + Numbers.counted(expected, "expected delivery", "expected deliveries") + " ";
        add(
                findings,
                reliable,
                Finding.Effect.FAIL_IF_TRUSTED,
                "mqtt-lost",
                among
                        + "never arrived, though the broker took them at QoS 1 or 2. Look at its queue limits and access rules.");
        add(
                findings,
                lost - reliable,
                Finding.Effect.NOTE,
                "mqtt-lost-qos0",
                among + "never arrived at QoS 0, which promises nothing. A limit on mqtt.lost judges them.");
        add(
                findings,
                exact,
                Finding.Effect.FAIL,
                "mqtt-duplicated",
                among + "came again at QoS 2, which promises exactly once.");
        add(
                findings,
                whole.counter(Counts.DUPLICATED) - exact,
                Finding.Effect.NOTE,
                "mqtt-repeated",
                among + "came again below QoS 2. A limit on mqtt.duplicated judges them.");
        add(
                findings,
                whole.counter(Counts.REORDERED),
                Finding.Effect.NOTE,
                "mqtt-reordered",
                among + "came after a later message of the same publisher, topic and QoS.");
        add(
                findings,
                whole.counter(Counts.FORGOTTEN),
                Finding.Effect.INCONCLUSIVE,
                "mqtt-backlog",
                " deliveries were not followed to the end, because over "
                        + Numbers.format(ExpectedMessages.MOST_OPEN_DELIVERIES)
                        + " were outstanding at once. Lower the load.");
        findings.addAll(unproven(whole, expected));
        return findings;
    }

    /** What the run cannot tell of, because no session was there to get it. */
    private static List<Finding> unproven(Measures whole, long expected) {
        List<Finding> findings = new ArrayList<>();
        long abandoned = whole.counter(Counts.ABANDONED);
        add(
                findings,
                abandoned,
                abandoned > (expected + abandoned) * MOST_ABANDONED ? Finding.Effect.INCONCLUSIVE : Finding.Effect.NOTE,
                "mqtt-abandoned",
                " of " + Numbers.format((double) (expected + abandoned))
                        + " deliveries had not arrived when their sessions ended, so they may be lost. Receive them before disconnecting, or use MQTT Subscribers.");
        long expired = whole.counter(Counts.EXPIRED);
        add(
                findings,
                expired,
                Finding.Effect.NOTE,
                "mqtt-expired",
                " of " + Numbers.format((double) (expected + abandoned + expired))
                        + " deliveries were for sessions that stayed away past their expiry, so the broker was free to drop them.");
        long accounted = whole.counter(Counts.PUBLISHED) - whole.counter(Counts.SENT_WITH + Accounting.OFF);
        if (accounted > 0 && expected == 0) {
            findings.add(
                    Finding.inconclusive(
                            "mqtt-nothing-expected",
                            "No subscriber of this run was there for any of " + Numbers.counted(accounted, "message")
                                    + ", so nothing shows that they arrived. Add subscribers with a matching filter, or set accounting to off."));
        }
        return findings;
    }

    private static void add(List<Finding> findings, long count, Finding.Effect effect, String code, String rest) {
        if (count > 0) {
            findings.add(new Finding(effect, code, Numbers.format((double) count) + rest));
        }
    }
}
