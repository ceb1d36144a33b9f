package dev.proofload.plan;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.jmeter.element.FixedElement;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.samples.SampleTraffic;
import dev.proofload.results.Printable;
import dev.proofload.settings.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.samplers.SampleEvent;
import org.apache.jmeter.samplers.SampleListener;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.ThreadListener;
import org.apache.jmeter.threads.JMeterContextService;
import org.jspecify.annotations.Nullable;

/** Prints each of a user's steps: its request, its reply, its checks and the values that it kept. Each user has a copy. */
public final class StepPrinter extends FixedElement implements SampleListener, ThreadListener {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST = 2000;
    private static final Pattern JMETERS_OWN =
            Pattern.compile("__.*|JMeterThread\\..*|COOKIE_.*|.*_(\\d+|g\\d*|matchNr)");

    private final transient Map<String, String> known = new HashMap<>();

    @Override
    public void threadStarted() {
        changedVariables();
    }

    @Override
    public void sampleOccurred(SampleEvent event) {
        SampleResult result = event.getResult();
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "%n%s  %s  (%d ms)%n",
                result.isSuccessful() ? "ok    " : "FAILED",
                result.getSampleLabel(),
                result.getTime()));
        Secrets secrets = CurrentRun.current().secrets();
        if (!TransactionController.isFromTransactionController(result)) {
            Map<String, String> kept = changedVariables();
            kept.forEach(secrets::add);
            // A step of another protocol lists its own requests, and its reply says what came of them.
            Stream.of(result.getSubResults())
                    .filter(inner -> result instanceof HTTPSampleResult || !inner.isSuccessful())
                    .forEach(inner -> exchange(inner, text, secrets));
            exchange(result, text, secrets);
            // The message of a failed check follows, and which of the others held is not known.
            checks(result).forEach(check -> lines(text, result.isSuccessful() ? "held  " : "check ", check, secrets));
            for (AssertionResult assertion : result.getAssertionResults()) {
                boolean failed = assertion.isFailure() || assertion.isError();
                lines(
                        text,
                        failed ? "failed" : "held  ",
                        failed ? assertion.getFailureMessage() : assertion.getName(),
                        secrets);
            }
            kept.forEach((name, value) -> lines(text, "kept  ", name + " = " + secrets.mask(name, value), secrets));
        }
        System.out.print(Printable.of(secrets.mask(text.toString())));
    }

    private static void exchange(SampleResult result, StringBuilder text, Secrets secrets) {
        SampleTraffic.request(result).forEach(part -> lines(text, ">", part, secrets));
        SampleTraffic.reply(result).forEach(part -> lines(text, "<", part, secrets));
    }

    /** The fields that hold checks, as they are written. */
    private static List<String> checks(SampleResult result) {
        Sampler sampler = JMeterContextService.getContext().getCurrentSampler();
        if (sampler == null || !sampler.getName().equals(result.getSampleLabel())) {
            return List.of();
        }
        List<String> checks = new ArrayList<>();
        ElementTypes.of(sampler.getClass()).ifPresent(type -> {
            Map<String, String> texts = new HashMap<>();
            type.form()
                    .fields()
                    .forEach(field -> texts.put(field.key(), StartValues.raw(sampler.getProperty(field.key()))));
            type.shortForm().write(texts);
            type.form().fields().stream()
                    .filter(field -> field.syntax().path().matches("expect\\..*|then"))
                    .forEach(field -> texts.getOrDefault(field.key(), "")
                            .lines()
                            .forEach(line -> checks.add(field.syntax().path() + " " + line)));
        });
        return checks;
    }

    private Map<String, String> changedVariables() {
        Map<String, String> changed = new TreeMap<>();
        JMeterContextService.getContext().getVariables().entrySet().forEach(variable -> {
            if (variable.getValue() instanceof String value
                    && !JMETERS_OWN.matcher(variable.getKey()).matches()
                    && !value.equals(known.put(variable.getKey(), value))) {
                changed.put(variable.getKey(), value);
            }
        });
        return changed;
    }

    /** Masks before it cuts, so that no half of a secret is left. */
    private static void lines(StringBuilder text, String lead, @Nullable String part, Secrets secrets) {
        StringUtils.abbreviate(secrets.mask(StringUtils.defaultString(part)), LONGEST)
                .lines()
                .filter(line -> !line.isBlank())
                .forEach(line ->
                        text.append("  ").append(lead).append(' ').append(line).append('\n'));
    }

    @Override
    public void sampleStarted(SampleEvent event) {}

    @Override
    public void sampleStopped(SampleEvent event) {}

    @Override
    public void threadFinished() {}
}
