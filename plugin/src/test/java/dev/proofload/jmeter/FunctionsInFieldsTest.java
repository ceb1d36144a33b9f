package dev.proofload.jmeter;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.planWithoutVerdict;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.gui.ElementGui;
import dev.proofload.jmeter.element.gui.ElementGuiTest;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.load.jmeter.ProofloadThreadGroup;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Secrets;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Runs;
import dev.proofload.testing.WebServer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.jmeter.engine.PreCompiler;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.engine.TurnElementsOn;
import org.apache.jmeter.modifiers.BeanShellPreProcessor;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.Test;

/** A function in a field may need a variable that only users have, or count its calls, so it must not run early. */
class FunctionsInFieldsTest {
    private static final String SUM = "${__intSum(${x},1)}";

    /** What these say holds for the whole run, so they are read before it has users. */
    private static final List<String> READ_AT_START = List.of(
            "Proofload Verdict",
            "Proofload Thread Group",
            "MQTT Subscribers",
            "Invariant",
            "Effect",
            "Outcome Rules",
            "Retry",
            "Proofload Only If",
            "Proofload Template Fill");

    @Test
    void ourRequestEvaluatesItsFunctionsOnceForEachSample() throws Exception {
        List<String> seen = new CopyOnWriteArrayList<>();
        try (WebServer server = new WebServer()) {
            String url = server.page("/item", 200, exchange -> {
                seen.add(exchange.getRequestURI() + " "
                        + exchange.getRequestHeaders().getFirst("Next"));
                return "is 42";
            });
            Outcome run = Engine.run(
                    plan(users(
                            element(new BeanShellPreProcessor(), "Set", "script=vars.put(\"x\", \"41\");"),
                            element(
                                    new HttpRequestSampler(),
                                    "Item " + SUM,
                                    "url=" + url + "/" + SUM + "?call=${__counter(FALSE)}",
                                    "headers=Next: " + SUM,
                                    "expect=is " + SUM))),
                    "threadCount=1");

            assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
            assertThat(seen).containsExactly("/item/42?call=1 42");
        }
    }

    @Test
    void aFieldThatIsReadBeforeThereAreUsersSaysSo() throws Exception {
        Outcome run = Engine.run(plan(node(element(new ProofloadThreadGroup(), "Users", "threadCount=" + SUM))));

        assertThat(run.exitStatus()).isEqualTo(2);
        assertThat(run.findings()).startsWith("\"Users\", field \"Users\" (parameter threadCount): " + SUM + " failed");
    }

    @Test
    void noOtherFieldOfAnyElementIsEvaluatedAtTheStart() throws Exception {
        List<String> evaluated = new ArrayList<>();
        int tried = 0;
        Run run = Run.start(Runs.info(), new Secrets(), () -> {});
        for (ElementGui panel : ElementGuiTest.panels()) {
            if (READ_AT_START.contains(panel.form().title()) || !(panel.createTestElement() instanceof RunElement)) {
                continue;
            }
            for (Field<?> field : panel.form().fields()) {
                TestElement element = panel.createTestElement();
                element.setProperty(field.key(), "${__setProperty(evaluated,yes)}");
                if (isEvaluatedByPrepare(element, run)) {
                    evaluated.add(panel.form().title() + ": " + field.label());
                }
                tried++;
            }
        }
        run.interrupt();

        assertThat(tried).isGreaterThan(100);
        assertThat(evaluated).isEmpty();
    }

    private static boolean isEvaluatedByPrepare(TestElement element, Run run) {
        HashTree tree = planWithoutVerdict(element);
        new StandardJMeterEngine().configure(tree);
        tree.traverse(new PreCompiler());
        tree.traverse(new TurnElementsOn());
        try {
            ((RunElement) element).prepare(run);
        } catch (BadInputException incomplete) {
            // With only its defaults, an element may lack an address or a connection.
        } finally {
            JMeterContextService.getContext().clear();
        }
        return JMeterUtils.getJMeterProperties().remove("evaluated") != null;
    }
}
