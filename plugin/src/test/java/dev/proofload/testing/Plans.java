package dev.proofload.testing;

import dev.proofload.jmeter.VerdictListener;
import dev.proofload.load.jmeter.ProofloadThreadGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.assertions.ResponseAssertion;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.config.CSVDataSet;
import org.apache.jmeter.control.IfController;
import org.apache.jmeter.control.LoopController;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.protocol.java.sampler.JSR223Sampler;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.TestPlan;
import org.apache.jmeter.threads.openmodel.OpenModelThreadGroup;
import org.apache.jmeter.timers.ConstantTimer;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.ListedHashTree;

/** Builds small plans in code. A child is an element or a {@link Node}; settings are {@code name=value}. */
public final class Plans {
    static {
        Engine.boot();
    }

    public record Node(TestElement element, Object... children) {}

    private Plans() {}

    /** A plan that ends with a verdict listener. */
    public static HashTree plan(Object... children) {
        HashTree tree = planWithoutVerdict(children);
        tree.getTree(tree.getArray()[0]).add(element(new VerdictListener(), "Verdict"));
        return tree;
    }

    public static HashTree planWithoutVerdict(Object... children) {
        TestPlan plan = new TestPlan("Test Plan");
        plan.setUserDefinedVariables(new Arguments());
        HashTree tree = new ListedHashTree();
        add(tree, node(plan, children));

        return tree;
    }

    public static Node node(TestElement element, Object... children) {
        return new Node(element, children);
    }

    public static <T extends TestElement> T element(T element, String name, String... settings) {
        element.setName(name);
        element.setProperty(TestElement.TEST_CLASS, element.getClass().getName());
        for (String setting : settings) {
            element.setProperty(StringUtils.substringBefore(setting, "="), StringUtils.substringAfter(setting, "="));
        }
        return element;
    }

    /** Our thread group with no ramp-up. The run's properties give the rest: threadCount, loops, duration, shape. */
    public static Node users(Object... children) {
        return node(element(new ProofloadThreadGroup(), "Users", "rampUpPeriod=${__P(rampUpPeriod,0)}"), children);
    }

    /** One of JMeter's own groups. */
    public static Node stockGroup(
            org.apache.jmeter.threads.ThreadGroup group, int users, int loops, Object... children) {
        LoopController loop = new LoopController();
        loop.setLoops(loops);
        group.setSamplerController(loop);
        group.setNumThreads(users);
        return node(element(group, group.getClass().getSimpleName()), children);
    }

    /** JMeter's Thread Group, which loops for ever unless its settings, such as "num_threads=2 loops=3", say otherwise. */
    public static Node classic(String name, String settings, Object... children) {
        org.apache.jmeter.threads.ThreadGroup group = new org.apache.jmeter.threads.ThreadGroup();
        LoopController loop = new LoopController();
        loop.setLoops(LoopController.INFINITE_LOOP_COUNT);
        group.setSamplerController(loop);
        for (String setting : StringUtils.split(settings)) {
            String key = StringUtils.substringBefore(setting, "=");
            (key.equals("loops") ? loop : group)
                    .setProperty(
                            key.equals("loops") ? LoopController.LOOPS : "ThreadGroup." + key,
                            StringUtils.substringAfter(setting, "="));
        }
        group.setScheduler(settings.contains("duration="));
        return node(element(group, name), children);
    }

    public static Node openModel(String schedule, Object... children) {
        OpenModelThreadGroup group = element(new OpenModelThreadGroup(), "Arrivals");
        group.setScheduleString(schedule);
        return node(group, children);
    }

    /** An If Controller whose condition must give the text "true". */
    public static Node onlyIf(String condition, Object... children) {
        IfController controller = element(new IfController(condition), "If");
        controller.setUseExpression(true);
        return node(controller, children);
    }

    public static Node repeat(int times, Object... children) {
        LoopController controller = element(new LoopController(), "Repeat");
        controller.setLoops(times);
        controller.setContinueForever(true);
        return node(controller, children);
    }

    /** A Flow Control Action, with that class's constants. */
    public static TestAction flowControl(int action, int target) {
        TestAction control = element(new TestAction(), "Flow control");
        control.setAction(action);
        control.setTarget(target);
        return control;
    }

    /** A data set that all users share, and that stops a user at its end. */
    public static CSVDataSet rows(Path folder, int rows) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "rows", ".csv"), "a\n".repeat(rows));
        CSVDataSet data = element(new CSVDataSet(), "Rows", "filename=" + file, "variableNames=row", "delimiter=,");
        data.setProperty("recycle", false);
        data.setProperty("stopThread", true);
        data.setProperty("shareMode", "shareMode.all");
        return data;
    }

    public static Node transaction(String name, boolean parent, Object... children) {
        TransactionController transaction = element(new TransactionController(), name);
        transaction.setGenerateParentSample(parent);
        transaction.setIncludeTimers(false);
        return node(transaction, children);
    }

    public static HTTPSamplerProxy get(String name, String url) {
        HTTPSamplerProxy sampler = element(new HTTPSamplerProxy(), name);
        sampler.setMethod("GET");
        sampler.setPath(url);
        sampler.setUseKeepAlive(true);
        sampler.setFollowRedirects(true);
        sampler.setResponseTimeout("${__P(timeout,10000)}");
        return sampler;
    }

    public static JSR223Sampler groovy(String name, String script) {
        return element(new JSR223Sampler(), name, "scriptLanguage=groovy", "cacheKey=true", "script=" + script);
    }

    public static ResponseAssertion bodyContains(String text) {
        ResponseAssertion assertion = element(new ResponseAssertion(), "Body contains");
        assertion.setTestFieldResponseData();
        assertion.setToSubstringType();
        assertion.addTestString(text);
        return assertion;
    }

    public static ConstantTimer pause(long millis) {
        return element(new ConstantTimer(), "Pause", ConstantTimer.DELAY + "=" + millis);
    }

    private static void add(HashTree parent, Object child) {
        if (child instanceof Node node) {
            HashTree tree = parent.add(node.element());
            for (Object grandchild : node.children()) {
                add(tree, grandchild);
            }
        } else {
            parent.add(child);
        }
    }
}
