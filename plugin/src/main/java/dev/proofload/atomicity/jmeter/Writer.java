package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.check.Write;
import dev.proofload.jmeter.binding.UserNumber;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.internals.JMeterTexts;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import dev.proofload.stores.IdGenerator;
import dev.proofload.stores.Outcome;
import dev.proofload.stores.OutcomeFields;
import dev.proofload.stores.OutcomeRules;
import dev.proofload.stores.jmeter.SampleReplies;
import dev.proofload.stores.jmeter.VariableTemplates;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/** One user's writes through one assertion. Only that user's thread touches it. */
final class Writer {
    static final String ID_VARIABLE = "writeId";
    private static final int LONGEST_ANSWER = 200;

    private final Run run;
    private final TestElement element;
    private final JMeterContext context = JMeterContextService.getContext();
    private final IdGenerator idGenerator;
    private final OutcomeRules rules;
    private final Optional<UnaryOperator<String>> replyId;
    private final IdGenerator.Format idFormat;
    private final IdGenerator.Format valueFormat;
    private final List<String> keep;
    private final VariableTemplates templates;
    private final boolean own;
    private final boolean sendsValue;
    private final boolean mayRetry;
    private final int userNumber;
    private final String user;
    private String madeId = "";
    private String madeValue = "";
    private String lastReference = "";
    private boolean repeated;

    Writer(Run run, TestElement element) {
        this.run = run;
        this.element = element;
        Settings settings = FieldValues.of(element);
        userNumber = UserNumber.amongAll(run) + 1;
        user = Integer.toString(userNumber);
        idGenerator = run.resource(IdGenerator.class, "", () -> new IdGenerator(run.share()));
        rules = OutcomeFields.rules(settings);
        replyId = settings.get(AssertionFields.REPLY_ID);
        idFormat = settings.get(AssertionFields.ID_FORMAT);
        valueFormat = settings.get(AssertionFields.VALUE_FORMAT);
        keep = settings.get(AssertionFields.KEEP);
        own = isGiven(AssertionFields.ID) || isGiven(AssertionFields.VALUE);
        mayRetry = isGiven(AssertionFields.RETRY);
        templates = new VariableTemplates(element, AssertionFields.TEMPLATES);
        sendsValue = templates.isEmpty() || templates.uses("value");
        if (!own && !sendsValue && !templates.uses("id")) {
            throw new BadInputException("found neither {id} nor {value} in "
                    + String.join(" or ", settings.get(AssertionFields.TEMPLATES)) + ", so no write could be traced.");
        }
    }

    void beforeSample() {
        if (madeId.isEmpty() || !mayRetry || !FieldValues.read(element, AssertionFields.RETRY)) {
            madeId = idGenerator.next(idFormat);
            madeValue = idGenerator.next(valueFormat);
        }
        JMeterVariables variables = context.getVariables();
        variables.put(ID_VARIABLE, madeId);
        variables.put(IdGenerator.VALUE_VARIABLE, madeValue);
        templates.fill(this::made);
    }

    Write afterSample(SampleResult result) {
        String value = own ? resolved(AssertionFields.VALUE) : sendsValue ? madeValue : "";
        String reference = !own ? madeId : isGiven(AssertionFields.ID) ? resolved(AssertionFields.ID) : value;
        repeated = reference.equals(lastReference);
        lastReference = reference;
        Map<String, String> kept = keep.isEmpty() ? Map.of() : new HashMap<>();
        keep.forEach(
                name -> kept.put(name, Objects.toString(context.getVariables().get(name), "")));
        Outcome outcome = rules.classify(SampleReplies.of(result));
        return new Write(
                replyId.isPresent() ? replyId.get().apply(result.getResponseDataAsString()) : reference,
                reference,
                value,
                kept,
                userNumber,
                run.recorder().level(),
                result.getStartTime(),
                result.getEndTime(),
                outcome,
                answer(result, outcome));
    }

    /** Whether the last write was another attempt at the one before. */
    boolean repeated() {
        return repeated;
    }

    private String answer(SampleResult result, Outcome outcome) {
        String status = Objects.toString(result.getResponseCode(), "");
        if (outcome == Outcome.ACKNOWLEDGED) {
            return status;
        }
        String body = status.startsWith(ErrorKind.NETWORK_FAILURE) ? "" : result.getResponseDataAsString();
        String text = run.secrets().mask(status + " " + Objects.toString(result.getResponseMessage(), "") + " " + body);
        return StringUtils.abbreviate(
                JMeterTexts.withoutNetworkLead(StringUtils.normalizeSpace(StringUtils.left(text, 10 * LONGEST_ANSWER))),
                LONGEST_ANSWER);
    }

    private String made(String placeholder) {
        return switch (placeholder) {
            case "id", "reference" -> madeId;
            case "value" -> madeValue;
            case "user" -> user;
            default -> "{" + placeholder + "}";
        };
    }

    private boolean isGiven(Field<?> field) {
        return FieldValues.varies(element, field)
                || !FieldValues.text(element, field).strip().equals(field.defaultText());
    }

    /** JMeter leaves a variable that is not defined as it was written. */
    private String resolved(Field<String> field) {
        String text = FieldValues.text(element, field).strip();
        return Expressions.occurIn(text) ? "" : text;
    }
}
