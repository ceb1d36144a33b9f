package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.bodyContains;
import static dev.proofload.testing.Plans.classic;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.onlyIf;
import static dev.proofload.testing.Plans.repeat;
import static dev.proofload.testing.Plans.rows;
import static dev.proofload.testing.Plans.transaction;

import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.load.jmeter.ProofloadThreadGroup;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.jmeter.control.GenericController;
import org.apache.jmeter.control.OnceOnlyController;
import org.apache.jorphan.collections.HashTree;

/** A plan of random groups and controllers. Each request tells the server its label and its user, and expects "right". */
final class RandomPlan {
    /** @param labels the last is that of each loop's last step */
    record Group(String onError, int users, int loops, boolean crashes, List<String> labels) {
        boolean quitsOnError() {
            return onError.startsWith("stop");
        }

        String lastLabel() {
            return labels.get(labels.size() - 1);
        }
    }

    final List<Group> groups = new ArrayList<>();
    private final List<Object> trees = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final Random random;
    private final String url;
    private int names;

    RandomPlan(Random random, String url, Path folder) throws IOException {
        this.random = random;
        this.url = url;
        // Once a stop races with users who skip steps or run out of data, a log no longer tells their loops.
        boolean mayStopTest = random.nextInt(3) == 0;
        List<String> actions = mayStopTest
                ? List.of("continue", "stopthread", "stoptest")
                : List.of("continue", "startnextloop", "stopthread");
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            Group group = new Group(
                    actions.get(random.nextInt(actions.size())),
                    1 + random.nextInt(4),
                    1 + random.nextInt(8),
                    random.nextInt(12) == 0,
                    new ArrayList<>());
            groups.add(group);
            trees.add(tree(group, !mayStopTest && !group.quitsOnError() && random.nextInt(3) == 0, folder));
        }
    }

    HashTree tree() {
        return Plans.plan(trees.toArray());
    }

    @Override
    public String toString() {
        return groups + " " + text;
    }

    private Object tree(Group group, boolean withData, Path folder) throws IOException {
        List<Object> children = new ArrayList<>();
        if (withData) {
            children.add(rows(folder, 1 + random.nextInt(10)));
        }
        if (group.crashes()) {
            children.add(onlyIf("${__jexl3(1 +* 2)}", request(group)));
        }
        children.addAll(List.of(steps(group, 0)));
        children.add(request(group));
        String name = "Group " + ++names;
        boolean ours = random.nextBoolean();
        text.append(ours ? "in our group" : "in JMeter's").append(withData ? " with data; " : "; ");
        return ours
                ? node(
                        element(
                                new ProofloadThreadGroup(),
                                name,
                                "rampUpPeriod=0",
                                "threadCount=" + group.users(),
                                "loops=" + group.loops(),
                                "ThreadGroup.on_sample_error=" + group.onError()),
                        children.toArray())
                : classic(
                        name,
                        "num_threads=" + group.users() + " loops=" + group.loops() + " on_sample_error="
                                + group.onError(),
                        children.toArray());
    }

    private Object[] steps(Group group, int depth) {
        Object[] steps = new Object[1 + random.nextInt(2)];
        for (int index = 0; index < steps.length; index++) {
            steps[index] = depth == 3 || random.nextInt(3) == 0 ? request(group) : controller(group, depth + 1);
        }
        return steps;
    }

    private Object controller(Group group, int depth) {
        List<String> kinds = List.of("parent", "transaction", "repeat", "true", "false", "once", "simple");
        String kind = kinds.get(random.nextInt(kinds.size()));
        text.append(kind).append("( ");
        Object[] steps = steps(group, depth);
        text.append(") ");
        return switch (kind) {
            case "parent", "transaction" -> transaction("T" + ++names, kind.equals("parent"), steps);
            // What "start next loop" abandons of a repeat has a test of its own.
            case "repeat" -> group.onError().equals("startnextloop") ? onlyIf("true", steps) : repeat(2, steps);
            case "true", "false" -> onlyIf(kind, steps);
            case "once" -> node(element(new OnceOnlyController(), "Once"), steps);
            default -> node(element(new GenericController(), "Simple"), steps);
        };
    }

    private Object request(Group group) {
        String label = "S" + ++names;
        group.labels().add(label);
        text.append(label).append(' ');
        String address = url + "?" + label + "-${__threadNum}";
        return random.nextBoolean()
                ? element(new HttpRequestSampler(), label, "url=" + address, "expect=right")
                : node(get(label, address), bodyContains("right"));
    }
}
