package dev.proofload.jmeter.watch;

import static dev.proofload.testing.Plans.classic;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.groovy;
import static dev.proofload.testing.Plans.onlyIf;
import static dev.proofload.testing.Plans.plan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.FixedElement;
import dev.proofload.run.Run;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import dev.proofload.testing.Plans.Node;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import org.apache.jmeter.control.IfController;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.extractor.BeanShellPostProcessor;
import org.apache.jmeter.extractor.JSR223PostProcessor;
import org.apache.jmeter.extractor.RegexExtractor;
import org.apache.jmeter.extractor.XPathExtractor;
import org.apache.jmeter.extractor.json.jsonpath.JSONPostProcessor;
import org.apache.jmeter.visualizers.JSR223Listener;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.config.Configurator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrashWatchTest {
    @AutoClose
    private final WebServer server = new WebServer();

    private final String ok = server.page("/ok", 200, exchange -> "ok");

    CrashWatchTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "${__groovy(vars.get('absent').length() > 0)}",
                "${__jexl3(1 +* 2)}",
                "${__javaScript(absent.length > 0)}",
                "${__intSum(${absent},1)}",
                "absent.length > 0"
            })
    void aConditionThatThrowsIsACrashAndItsBranchIsNamed(String condition) throws Exception {
        Node branch = onlyIf(condition, get("Pay", ok));
        ((IfController) branch.element()).setUseExpression(condition.startsWith("$"));

        Outcome run = Engine.run(plan(classic("Users", "num_threads=1 loops=1", get("Home", ok), branch)));

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("element-crashed");
        assertThat(run.findings()).contains("in \"Users\"", "never ran: \"Pay\"");
    }

    @Test
    void scriptsAndExtractorsThatFailAreSeenWithTheLogTurnedOff() throws Exception {
        Level before = LogManager.getRootLogger().getLevel();
        Configurator.setRootLevel(Level.OFF);
        try {
            Outcome run = Engine.run(plan(classic(
                    "Users",
                    "num_threads=1 loops=1",
                    get("Home ${__groovy(firstThing)}", ok),
                    element(new BeanShellPostProcessor(), "Check", "script=secondThing();"),
                    element(new JSR223Listener(), "Log", "scriptLanguage=groovy", "script=thirdThing()"),
                    element(new RegexExtractor(), "Id", "RegexExtractor.refname=id", "RegexExtractor.regex=(fourth"))));

            assertThat(run.findings()).contains("firstThing", "secondThing", "thirdThing", "(fourth");
        } finally {
            Configurator.setRootLevel(before);
        }
    }

    @Test
    void whatAPlanLogsOnPurposeAndRepliesOfAnotherFormatAreNoCrash() throws Exception {
        Outcome run = Engine.run(plan(classic(
                "Users",
                "num_threads=1 loops=1",
                get("Home${__logn(java.lang.IllegalStateException,ERROR)}", ok),
                element(
                        new JSR223PostProcessor(),
                        "JSR223 PostProcessor",
                        "scriptLanguage=groovy",
                        "script=log.error('no {}')"),
                element(
                        new XPathExtractor(),
                        "Title",
                        "XPathExtractor.refname=title",
                        "XPathExtractor.xpathQuery=//title"),
                element(
                        new JSONPostProcessor(),
                        "Id",
                        "JSONPostProcessor.referenceNames=id",
                        "JSONPostProcessor.jsonPathExprs=$.id",
                        "JSONPostProcessor.defaultValues=none"))));

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
    }

    @Test
    void aLogThatCanNoLongerBeHeardMakesTheRunInconclusive() throws Exception {
        Outcome run = Engine.run(plan(classic(
                "Users",
                "num_threads=1 loops=1",
                groovy("Reload", "org.apache.logging.log4j.core.config.Configurator.reconfigure()"))));

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("hook-failed");
    }

    @Test
    void aPlanThatCannotBeFoundInTheEngineMakesTheRunInconclusive() throws Exception {
        Outcome run = Engine.run(plan(new SecondEngine(), classic("Users", "num_threads=1 loops=1", get("Home", ok))));

        assertThat(run.verdict()).isEqualTo("inconclusive");
        assertThat(run.findingCodes()).contains("hook-failed");
    }

    /** JMeter remembers only the engine that was made last. */
    public static final class SecondEngine extends FixedElement implements RunElement {
        private static final long serialVersionUID = 1L;

        @Override
        public void prepare(Run run) {
            assertThat(new StandardJMeterEngine().isActive()).isFalse();
        }
    }
}
