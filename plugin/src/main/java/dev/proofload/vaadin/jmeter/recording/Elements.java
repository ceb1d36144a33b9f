package dev.proofload.vaadin.jmeter.recording;

import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.settings.CommonParameters;
import dev.proofload.vaadin.jmeter.StepChecks;
import dev.proofload.vaadin.recording.steps.Journey;
import dev.proofload.vaadin.recording.steps.Journey.Extraction;
import dev.proofload.vaadin.recording.steps.Journey.HttpCall;
import dev.proofload.vaadin.recording.steps.Journey.Item;
import dev.proofload.vaadin.recording.steps.Journey.ScreenStep;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.jmeter.assertions.ResponseAssertion;
import org.apache.jmeter.assertions.gui.AssertionGui;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.control.gui.TransactionControllerGui;
import org.apache.jmeter.extractor.HtmlExtractor;
import org.apache.jmeter.extractor.gui.HtmlExtractorGui;
import org.apache.jmeter.protocol.http.control.Header;
import org.apache.jmeter.protocol.http.control.HeaderManager;
import org.apache.jmeter.protocol.http.control.gui.HttpTestSampleGui;
import org.apache.jmeter.protocol.http.gui.HeaderPanel;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jorphan.collections.HashTree;

/** Makes the JMeter elements of a journey's transactions. */
final class Elements {
    private static final String TIMEOUT = CommonParameters.TIMEOUT.initialText();

    private Elements() {}

    /** One of ours, by its name in the registry. Fields come as keys and texts in turn. */
    static TestElement named(String type, String name, String... fields) {
        return ElementTypes.named(type).orElseThrow().create(name, fields);
    }

    static TestElement unnamed(String type, String... fields) {
        return named(type, ElementTypes.named(type).orElseThrow().form().title(), fields);
    }

    /** One of JMeter's. */
    static <T extends TestElement> T of(T element, Class<?> panel, String name) {
        element.setProperty(TestElement.GUI_CLASS, panel.getName());
        element.setProperty(TestElement.TEST_CLASS, element.getClass().getName());
        element.setName(name);
        return element;
    }

    static void addTransactions(HashTree parent, Journey journey, String prefix, boolean pausesAsSteps) {
        for (Journey.Transaction transaction : journey.transactions()) {
            TransactionController controller =
                    of(new TransactionController(), TransactionControllerGui.class, prefix + transaction.name());
            controller.setIncludeTimers(false);
            HashTree samplers = parent.add(controller);
            transaction.items().forEach(item -> add(samplers, item, prefix, pausesAsSteps));
        }
    }

    static HeaderManager headers(String name, Map<String, String> headers) {
        HeaderManager manager = of(new HeaderManager(), HeaderPanel.class, name);
        headers.forEach((header, value) -> manager.add(new Header(header, value)));
        return manager;
    }

    private static void add(HashTree parent, Item item, String prefix, boolean pauseAsStep) {
        if (item.pauseMillis() > 0 && pauseAsStep) {
            String average = item.pauseMillis() + "ms";
            parent.add(
                    named("think", "think " + average, "average", average, "deviation", item.pauseMillis() / 4 + "ms"));
        }
        HashTree children =
                item instanceof ScreenStep step ? parent.add(step(step, prefix)) : addCall(parent, (HttpCall) item);
        if (item.pauseMillis() > 0 && !pauseAsStep) {
            children.add(named(
                    "vaadin-think",
                    "Think",
                    "average",
                    Long.toString(item.pauseMillis()),
                    "deviation",
                    Long.toString(item.pauseMillis() / 4),
                    "thinkScale",
                    "${thinkScale}"));
        }
    }

    private static TestElement step(ScreenStep item, String prefix) {
        TestElement step = named(
                "vaadin-step",
                prefix + item.name(),
                "action",
                item.step().action().id(),
                "target",
                item.step().target(),
                "value",
                item.step().value());
        StepChecks.store(step, item.checks());
        return step;
    }

    private static HashTree addCall(HashTree parent, HttpCall call) {
        HTTPSamplerProxy sampler = of(new HTTPSamplerProxy(), HttpTestSampleGui.class, call.name());
        sampler.setMethod(call.method());
        sampler.setContentEncoding(StandardCharsets.UTF_8.name());
        sampler.setProperty(HTTPSamplerBase.PATH, call.url());
        sampler.setFollowRedirects(call.status() == 0);
        sampler.setUseKeepAlive(true);
        sampler.setConnectTimeout(TIMEOUT);
        sampler.setResponseTimeout(TIMEOUT);
        call.form().forEach(sampler::addArgument);
        if (!call.body().isEmpty()) {
            sampler.setPostBodyRaw(true);
            sampler.addNonEncodedArgument("", call.body(), "");
        }
        HashTree children = parent.add(sampler);
        if (!call.headers().isEmpty()) {
            children.add(headers("Headers", call.headers()));
        }
        call.extractions().forEach(extraction -> children.add(extractor(extraction)));
        if (call.status() > 0) {
            // Without it, the redirect to a login page that a lost session brings would pass.
            ResponseAssertion assertion = of(new ResponseAssertion(), AssertionGui.class, "Status " + call.status());
            assertion.setTestFieldResponseCode();
            assertion.setToEqualsType();
            assertion.setAssumeSuccess(call.status() >= 400);
            assertion.addTestString(Integer.toString(call.status()));
            children.add(assertion);
        }
        return children;
    }

    private static HtmlExtractor extractor(Extraction extraction) {
        HtmlExtractor extractor = of(new HtmlExtractor(), HtmlExtractorGui.class, "Read " + extraction.variable());
        extractor.setRefName(extraction.variable());
        extractor.setExpression(extraction.selector());
        extractor.setAttribute(extraction.attribute());
        extractor.setMatchNumber(1);
        extractor.setDefaultEmptyValue(true);
        return extractor;
    }
}
