package dev.proofload.faults;

import dev.proofload.net.fault.NetworkFault;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.results.intervals.FaultEvent;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.run.RunContext;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What a fault's events do where there are users: they switch the users' network, and move the live metrics. */
public final class FaultEffects {
    private static final String ACTIVE = "faults.active";
    private static final String STARTED = "faults.started";

    private FaultEffects() {}

    /** Call before the load. */
    public static void follow(RunContext run, FaultSchedule schedule, NetworkFaults network) {
        Set<String> names = schedule.turnsByName().keySet();
        // Each with how often the network had been acted on when it began.
        Map<String, Long> active = new ConcurrentHashMap<>();
        names.forEach(name -> run.meters().counter(tagged(STARTED, name)));
        run.meters()
                .poll(() -> names.forEach(
                        name -> run.meters().gauge(tagged(ACTIVE, name), active.containsKey(name) ? 1 : 0)));
        run.recorder().faults().expect();
        run.recorder().faults().listen(event -> {
            if (event.kind() != FaultEvent.Kind.STARTED) {
                network.end(event.name());
                Long before = active.remove(event.name());
                if (!event.network().isEmpty() && before != null && network.actions() > before) {
                    run.meters()
                            .counter(metTraffic(event.name(), event.number()))
                            .increment();
                }
                return;
            }
            active.put(event.name(), network.actions());
            if (!event.network().isEmpty()) {
                network.begin(event.name(), NetworkFault.parse(event.network()));
            }
            // Engines' counters are added up.
            run.meters().counter(tagged(STARTED, event.name())).add(run.engineIndex() == 0 ? 1 : 0);
        });
        // Users who wait for a dropped reply would hold up the stop until the controller has heard of it.
        run.onStop(() -> names.forEach(network::end));
    }

    /** The counter that is above zero if that network fault acted on a user's connection. */
    static String metTraffic(String fault, int number) {
        return MeasureName.tagged(
                tagged(Measures.INTERNAL + "faults.metTraffic", fault), "number", Integer.toString(number));
    }

    private static String tagged(String measure, String fault) {
        return MeasureName.tagged(measure, "fault", fault);
    }
}
