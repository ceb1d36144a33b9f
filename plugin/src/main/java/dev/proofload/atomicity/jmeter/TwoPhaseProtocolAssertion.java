package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.protocol.Rule;
import dev.proofload.atomicity.protocol.RuleChecker;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.assertions.Assertion;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.AbstractTestElement;
import org.apache.jmeter.threads.JMeterContextService;
import org.jspecify.annotations.Nullable;

/** Fails a 2PC Step after which the participant has broken a rule. Each user has a copy. */
public final class TwoPhaseProtocolAssertion extends AbstractTestElement implements Assertion, RunElement {
    private static final Field<List<Rule>> RULES = Field.of(
            "rules",
            "Rules",
            "The rules to check, with commas between them; blank is all: " + StringUtils.join(Rule.values(), ", ")
                    + ".",
            "",
            text -> text.isBlank()
                    ? List.of(Rule.values())
                    : Parsers.list(Parsers.oneOf(List.of(Rule.values()))).apply(text));
    private static final Field<Duration> SETTLE = Field.of(
                    "settle",
                    "Settle (ms)",
                    "How long a commit may take to show, or an abort to clear.",
                    "2000",
                    Parsers.millis(0))
            .following("settle");

    static final Form FORM = Form.of(
            "2PC Protocol Assertion",
            "Checks the answer to each 2PC Step in its scope, and reads what the participant then holds. The reads are"
                    + " no part of the step's time.",
            RULES,
            SETTLE);

    private static final long serialVersionUID = 1L;

    private transient @Nullable RuleChecker ruleChecker;

    @Override
    public void prepare(Run run) {
        if (StartValues.areKnown(this, RULES, SETTLE)) {
            ruleChecker(run);
        }
    }

    @Override
    public AssertionResult getResult(SampleResult result) {
        AssertionResult verdict = new AssertionResult(getName());
        if (JMeterContextService.getContext().getCurrentSampler() instanceof TwoPhaseStep step) {
            step.take()
                    .ifPresent(made -> ruleChecker(CurrentRun.current())
                            .complaint(
                                    made.answered(), made.connection().target().reader())
                            .ifPresent(complaint -> {
                                made.connection().coordinator().abandon();
                                verdict.setResultForFailure(complaint);
                            }));
        }
        return verdict;
    }

    private RuleChecker ruleChecker(Run run) {
        if (ruleChecker == null) {
            ruleChecker = new RuleChecker(run, FieldValues.read(this, RULES), FieldValues.read(this, SETTLE));
        }
        return ruleChecker;
    }
}
