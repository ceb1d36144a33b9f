package dev.proofload.jmeter.element;

import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.jmeter.ThinkTime;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.jmeter.modifiers.BeanShellPreProcessor;
import org.apache.jmeter.modifiers.SampleTimeout;
import org.apache.jmeter.samplers.SampleResult;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormSamplerTest {
    private static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    /** Says what it parses, works out and closes. */
    public static final class Probe extends FormSampler {
        private static final Field<Integer> NUMBER = Field.of("number", "Number", "Any.", "0", text -> {
            EVENTS.add("parse " + text);
            return Parsers.integer(0, 99).apply(text);
        });
        private static final Field<String> WORD = Field.text("word", "Word", "Any.", "none");
        private static final long serialVersionUID = 1L;

        private final transient PerUser<String> client = perUser(() -> "client", name -> EVENTS.add("close " + name));
        private final transient Supplier<String> word = fields().derive(fields -> {
            EVENTS.add("derive " + fields.get(WORD));
            return fields.get(WORD);
        });

        @Override
        public Form form() {
            return Form.of("Probe", "", NUMBER, WORD);
        }

        @Override
        public void makeClientReady(Run run) {
            EVENTS.add("ready");
        }

        @Override
        protected SampleResult perform() throws InterruptedException {
            client.get();
            EVENTS.add("sample " + fields().get(NUMBER) + " " + word.get());
            if (getName().equals("Shares")) {
                EVENTS.add("shares " + (shared() != null));
            }
            if (getName().equals("Waits")) {
                onStop(() -> EVENTS.add("abort"));
                new CountDownLatch(1).await();
            }
            PreciseResult result = startResult();
            result.sampleEnd();
            return result;
        }
    }

    @BeforeEach
    void forget() {
        EVENTS.clear();
    }

    @Test
    void aConstantIsParsedOnceForAllUsersAndEachUsersStateIsClosed() throws Exception {
        run(3, 2, element(new Probe(), "Probe", "number=7")).assertExit(0);

        assertThat(EVENTS).startsWith("parse 7", "ready").containsOnlyOnce("parse 7", "ready");
        assertThat(Collections.frequency(EVENTS, "sample 7 none")).isEqualTo(6);
        assertThat(Collections.frequency(EVENTS, "close client")).isEqualTo(3);
    }

    @Test
    void aFieldIsEvaluatedOnceASampleAndParsedOnlyWhenItChanges() throws Exception {
        Object set = before("vars.put(\"n\", \"\" + vars.getIteration() / 2);");
        run(1, 3, set, element(new Probe(), "Probe", "number=${n}", "word=${__counter(TRUE)}"));

        assertThat(String.join(", ", EVENTS))
                .isEqualTo("ready, parse 0, derive 1, sample 0 1, parse 1, derive 2, sample 1 2, derive 3, sample 1 3,"
                        + " close client");
    }

    @Test
    void whatAScriptSetsHoldsForOneSample() throws Exception {
        Object set = before(
                "if (vars.getIteration() == 2) { sampler.setProperty(\"number\", \"9\"); sampler.setProperty(\"word\", \"a\"); }");
        run(1, 3, set, element(new Probe(), "Probe", "number=7"));

        assertThat(EVENTS)
                .filteredOn(event -> event.startsWith("sample"))
                .containsExactly("sample 7 none", "sample 9 a", "sample 7 none");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sampler.setProperty(\"number\", \"9\")|9 a",
                "sampler.getProperty(\"number\").setObjectValue(\"9\")|9 a",
                "sampler.getProperty(\"word\").setObjectValue(\"b\")|7 b",
                "sampler.removeProperty(\"word\")|7 none"
            })
    void usersSharePropertiesUntilAScriptChangesThoseOfOne(String change, String changed) throws Exception {
        Object set = before("if (ctx.getThreadNum() == 0 && vars.getIteration() == 2) { " + change + "; }");
        run(3, 2, set, element(new Probe(), "Shares", "number=7", "word=${__P(word,a)}"));

        assertThat(EVENTS).containsOnlyOnce("sample " + changed, "shares false");
        assertThat(Collections.frequency(EVENTS, "sample 7 a")).isEqualTo(5);
        assertThat(Collections.frequency(EVENTS, "shares true")).isEqualTo(5);
    }

    @Test
    void aBadConstantStopsTheRunAndABadVariableFailsOneSample() throws Exception {
        assertThat(run(1, 1, element(new Probe(), "Probe", "number=x"))
                        .assertExit(2)
                        .findings())
                .contains("\"Probe\", field \"Number\": found \"x\"");
        assertThat(EVENTS).containsExactly("parse x");

        Object set = before("vars.put(\"n\", vars.getIteration() == 2 ? \"x\" : \"1\");");
        Outcome run = run(1, 3, set, element(new Probe(), "Probe", "number=${n}"));

        assertThat(run.label("Probe").path("count").asInt()).isEqualTo(3);
        assertThat(run.summary().at("/errorKinds/bad-setting").asInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "${nope}, true, 2",
        "a${__urlencode(${nope})}, true, 2",
        "${__nope()}, true, 2",
        "${nope}, false, 0",
        "${held} \\${nope} ${__threadNum}, true, 0"
    })
    void anUndefinedNameFailsEverySampleOfAStrictPlan(String word, boolean strict, int errors) throws Exception {
        Object set = before("vars.put(\"proofload.strict\", \"" + strict + "\"); vars.put(\"held\", \"$\" + \"{x}\");");

        Outcome run = run(1, 2, set, element(new Probe(), "Probe", "word=" + word));

        assertThat(run.total().path("errors").asInt()).isEqualTo(errors);
    }

    @Test
    void anInterruptEndsOneSampleAndSparesTheNext() throws Exception {
        Outcome run = run(
                1,
                1,
                node(element(new Probe(), "Waits"), element(new SampleTimeout(), "Limit", "InterruptTimer.timeout=50")),
                element(new ThinkTime(), "Think", "average=1"),
                element(new Probe(), "Next"));

        assertThat(EVENTS).containsOnlyOnce("abort");
        assertThat(run.label("Waits").path("errors").asInt()).isEqualTo(1);
        assertThat(run.label("Next").path("errors").asInt()).isZero();
    }

    private static Object before(String script) {
        return element(new BeanShellPreProcessor(), "Set", "script=" + script);
    }

    private static Outcome run(int users, int loops, Object... steps) throws Exception {
        return Engine.run(plan(users(steps)), "threadCount=" + users, "loops=" + loops, "proofload.smoke=true");
    }
}
