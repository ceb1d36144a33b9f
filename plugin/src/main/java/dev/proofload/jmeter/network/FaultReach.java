package dev.proofload.jmeter.network;

import dev.proofload.jmeter.binding.UserNetwork;
import dev.proofload.jmeter.element.BypassesNetworkFaults;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.jmeter.internals.StockClient;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.util.JSR223TestElement;
import org.apache.jorphan.collections.HashTree;

/** Brings a run's network faults to every sampler that they can act on, and names the others. For the engine's thread. */
public final class FaultReach {
    private static final int MOST_NAMED = 5;
    private static final String REACHED =
            "They act on HTTP Requests, and on Proofload's WebSocket, event stream, Vaadin, gRPC and MQTT steps."
                    + " For any other, use a fault with a command, such as Toxiproxy's.";

    /** JMeter's samplers that open no connection. */
    private static final Set<String> WITHOUT_NETWORK =
            Set.of("org.apache.jmeter.sampler.TestAction", "org.apache.jmeter.sampler.DebugSampler");

    private final List<Sampler> others = new ArrayList<>();
    private boolean anyReached;

    private FaultReach() {}

    /** For a run with a network fault, before the load. A plan in which it would act on nothing is bad input. */
    public static void prepare(Run run) {
        RunningPlan plan = RunningPlan.current();
        FaultReach reach = run.resource(FaultReach.class, "", () -> of(plan));
        if (reach.others.isEmpty()) {
            return;
        }
        // A script may drive a session or a connection of ours.
        boolean scripted = reach.others.stream().anyMatch(JSR223TestElement.class::isInstance)
                && plan.all(FormConfig.class).stream().anyMatch(FormConfig::isEnabled);
        if (!reach.anyReached && !scripted) {
            throw new BadInputException(
                    "Network faults act on none of this plan's samplers: " + reach.names() + ". " + REACHED);
        }
        run.report(unreached("the connections that these samplers open themselves: " + reach.names()));
    }

    static Finding unreached(String what) {
        return Finding.note("network-fault-unreached", "Network faults do not act on " + what + ". " + REACHED);
    }

    private static FaultReach of(RunningPlan plan) {
        FaultReach reach = new FaultReach();
        for (AbstractThreadGroup group : plan.all(AbstractThreadGroup.class)) {
            if (UserNetwork.isOfTheLoad(group)) {
                reach.visit(plan.childrenOf(group));
            }
        }
        return reach;
    }

    private void visit(HashTree tree) {
        for (Object child : tree.list()) {
            visit(tree.getTree(child));
            if (child instanceof HTTPSamplerProxy && StockClient.canBeChosen()) {
                StockClientChoice choice = new StockClientChoice();
                choice.setName("Network faults");
                tree.getTree(child).add(choice);
                anyReached = true;
            } else if (child instanceof Sampler sampler && usesTheNetwork(sampler)) {
                if (sampler instanceof FormSampler && !(sampler instanceof BypassesNetworkFaults)) {
                    anyReached = true;
                } else {
                    others.add(sampler);
                }
            }
        }
    }

    private static boolean usesTheNetwork(Sampler sampler) {
        return !(sampler instanceof MakesNoSample)
                && !WITHOUT_NETWORK.contains(sampler.getClass().getName());
    }

    private String names() {
        List<String> names = others.stream()
                .map(sampler ->
                        '"' + sampler.getName() + "\" (" + sampler.getClass().getSimpleName() + ")")
                .distinct()
                .toList();
        return String.join(", ", names.subList(0, Math.min(names.size(), MOST_NAMED)))
                + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "");
    }
}
