package dev.proofload.jmeter.recorder;

import dev.proofload.jmeter.element.FormElement;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.results.Printable;
import dev.proofload.results.Role;
import dev.proofload.results.measures.RunOutline.Node;
import dev.proofload.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.config.ConfigElement;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jorphan.collections.HashTree;

/** Reads from a plan, before the load, the order of its steps and the servers that no sample will name. */
public final class PlanOutline {
    private static final int MOST_STEPS = 3000;

    /** As in {@code dbUrl}, {@code boltUri} and {@code TCPSampler.server}. HTTP's samples name their own server. */
    private static final Pattern SERVER_SETTING =
            Pattern.compile("(?i)(?!HTTP|.*proxy)(.*?)(url|uri|servers?|servername|host|hostname)");

    private final Run run;
    private int steps;

    private PlanOutline(Run run) {
        this.run = run;
    }

    public static void record(Run run, HashTree plan) {
        run.recorder().journey(new PlanOutline(run).within(plan));
    }

    private List<Node> within(HashTree tree) {
        List<Node> nodes = new ArrayList<>();
        for (Object child : tree.list()) {
            if (!(child instanceof TestElement element)
                    || child instanceof SetupThreadGroup
                    || child instanceof PostThreadGroup
                    || steps > MOST_STEPS) {
                continue;
            }
            if ((child instanceof Sampler || child instanceof ConfigElement) && !(child instanceof FormElement)) {
                recordServers(element);
            }
            List<Node> below = within(tree.getTree(child));
            if (child instanceof Sampler) {
                nodes.add(node(Role.SAMPLER, element, List.of()));
            } else if (child instanceof TransactionController) {
                nodes.add(node(Role.TRANSACTION, element, below));
            } else {
                nodes.addAll(below);
            }
        }
        return nodes;
    }

    private Node node(Role role, TestElement element, List<Node> children) {
        steps++;
        String written = StartValues.raw(element.getProperty(TestElement.NAME));
        List<String> pattern = written.contains("${")
                ? List.of(
                        shown(StringUtils.substringBefore(written, "${")),
                        shown(StringUtils.substringAfterLast(written, "}")))
                : List.of();
        return new Node(role, shown(StartValues.name(element)), pattern, children);
    }

    private void recordServers(TestElement element) {
        List<JMeterProperty> properties = new ArrayList<>();
        element.propertyIterator().forEachRemaining(properties::add);
        for (JMeterProperty property : properties) {
            var setting = SERVER_SETTING.matcher(property.getName());
            String server = setting.matches() ? settled(element, property.getName()) : "";
            if (server.equals("localhost") || StringUtils.containsAny(server, '.', ':')) {
                String port = properties.stream()
                        .map(JMeterProperty::getName)
                        .filter(name -> name.equalsIgnoreCase(setting.group(1) + "port"))
                        .map(name -> settled(element, name))
                        .findFirst()
                        .orElse("");
                run.recorder().target(port.isEmpty() ? server : server + ":" + port);
            }
        }
    }

    /** Empty when it depends on a user. */
    private static String settled(TestElement element, String key) {
        String text = StartValues.soFar(element, key).strip();
        return text.contains("${") ? "" : text;
    }

    private String shown(String name) {
        return Printable.of(run.secrets().maskKnown(name));
    }
}
