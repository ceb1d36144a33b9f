package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The timers that a Jmix page runs in the browser. Times are nanoseconds on the caller's clock. */
final class JmixTimers {
    private Map<Node, Long> due = Map.of();

    /** Takes in which of these nodes are timers that run. */
    void update(List<Node> nodes, long now) {
        Map<Node, Long> running = new HashMap<>();
        for (Node node : nodes) {
            if (node.tag().equals("jmix-timer") && node.property(Ui.TIMER_RUNS).asBoolean(node.flag("autostart"))) {
                running.put(node, due.getOrDefault(node, next(node, now)));
            }
        }
        due = running;
    }

    long nextDue() {
        return due.isEmpty() ? Long.MAX_VALUE : Collections.min(due.values());
    }

    /** Queues a tick of each timer that is due. */
    void tick(Ui ui, long now) {
        for (Node timer : List.copyOf(due.keySet())) {
            if (due.getOrDefault(timer, Long.MAX_VALUE) <= now) {
                ui.fire(timer, "jmix-timer-tick");
                if (timer.flag("repeating")) {
                    due.put(timer, next(timer, now));
                } else {
                    timer.assume(Ui.TIMER_RUNS, BooleanNode.FALSE);
                    due.remove(timer);
                }
            }
        }
    }

    private static long next(Node timer, long now) {
        return now
                + TimeUnit.MILLISECONDS.toNanos(
                        Math.max(1, timer.property("delay").asInt()));
    }
}
