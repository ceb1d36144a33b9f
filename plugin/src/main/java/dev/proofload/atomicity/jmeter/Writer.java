package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.Mint;
import dev.proofload.atomicity.OutcomeRules;
import dev.proofload.atomicity.check.Outcome;
import dev.proofload.atomicity.check.Write;
import dev.proofload.atomicity.read.Template;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.Precise;
import dev.proofload.jmeter.UserNumber;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    private static final String ID_VARIABLE = "writeId";
    private static final String VALUE_VARIABLE = "writeValue";
    private static final String UNFILLED = "proofload.template.";
    private static final String NETWORK_FAILURE = "Non HTTP response code";
    private static final int LONGEST_ANSWER = 200;

    /** The SQL states of a connection that could not be made, as a JDBC sampler's code starts. */
    private static final String[] NOT_CONNECTED = {"08001 ", "08004 "};

    private final Run run;
    private final TestElement element;
    private final JMeterContext context = JMeterContextService.getContext();
    private final Mint mint;
    private final OutcomeRules rules;
    private final Optional<UnaryOperator<String>> replyId;
    private final Mint.Format idFormat;
    private final Mint.Format valueFormat;
    private final List<String> keep;
    private final Map<String, Template> templates = new LinkedHashMap<>();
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
        mint = run.resource(Mint.class, "", () -> new Mint(run.share()));
        rules = new OutcomeRules(
                settings.get(AssertionFields.COMMIT_CODES),
                settings.get(AssertionFields.COMMIT_TEXT),
                settings.get(AssertionFields.ABORT_CODES),
                settings.get(AssertionFields.ABORT_TEXT));
        replyId = settings.get(AssertionFields.REPLY_ID);
        idFormat = settings.get(AssertionFields.ID_FORMAT);
        valueFormat = settings.get(AssertionFields.VALUE_FORMAT);
        keep = settings.get(AssertionFields.KEEP);
        own = isGiven(AssertionFields.ID) || isGiven(AssertionFields.VALUE);
        mayRetry = isGiven(AssertionFields.RETRY);
        for (String name : settings.get(AssertionFields.TEMPLATES)) {
            // Another assertion may have filled the variable already.
            String text = Objects.toString(
                    context.getVariables().get(UNFILLED + name),
                    context.getVariables().get(name));
            if (text == null) {
                throw Parsers.unexpected(name, "a variable that the plan defines")
                        .at(FieldValues.place(element, AssertionFields.TEMPLATES));
            }
            context.getVariables().put(UNFILLED + name, text);
            templates.put(name, Template.of(text));
        }
        sendsValue = templates.isEmpty() || uses("value");
        if (!own && !sendsValue && !uses("id")) {
            throw new BadInputException("found neither {id} nor {value} in "
                    + String.join(" or ", settings.get(AssertionFields.TEMPLATES)) + ", so no write could be traced.");
        }
    }

    void beforeSample() {
        if (madeId.isEmpty() || !mayRetry || !FieldValues.read(element, AssertionFields.RETRY)) {
            madeId = mint.next(idFormat);
            madeValue = mint.next(valueFormat);
        }
        JMeterVariables variables = context.getVariables();
        variables.put(ID_VARIABLE, madeId);
        variables.put(VALUE_VARIABLE, madeValue);
        templates.forEach((name, template) -> variables.put(name, template.fill(this::made)));
    }

    Write afterSample(SampleResult result) {
        String value = own ? resolved(AssertionFields.VALUE) : sendsValue ? madeValue : "";
        String reference = !own ? madeId : isGiven(AssertionFields.ID) ? resolved(AssertionFields.ID) : value;
        repeated = reference.equals(lastReference);
        lastReference = reference;
        Map<String, String> kept = keep.isEmpty() ? Map.of() : new HashMap<>();
        keep.forEach(
                name -> kept.put(name, Objects.toString(context.getVariables().get(name), "")));
        Outcome outcome = rules.classify(reply(result));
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

    /** Never from {@code isSuccessful()}, which a duration assertion can flip for a write that committed. */
    private static OutcomeRules.Reply reply(SampleResult result) {
        String code = Objects.toString(result.getResponseCode(), "");
        Optional<ErrorKind> failure = result instanceof Precise precise ? precise.errorKind() : Optional.empty();
        boolean ok = result instanceof Precise ? failure.isEmpty() : code.length() == 3 && code.charAt(0) == '2';
        // After a redirect, or in a step of several requests, a refused connection may not have been the first.
        boolean neverSent = !ok
                && result.getSubResults().length == 0
                && (code.startsWith(NETWORK_FAILURE)
                        ? ErrorKind.ofException(code + " " + result.getResponseMessage())
                                .isBeforeSending()
                        : StringUtils.startsWithAny(code, NOT_CONNECTED)
                                || (result.getSentBytes() == 0
                                        && failure.filter(ErrorKind::isBeforeSending)
                                                .isPresent()));
        return new OutcomeRules.Reply(code, ok, neverSent, result::getResponseDataAsString);
    }

    private String answer(SampleResult result, Outcome outcome) {
        String status = Objects.toString(result.getResponseCode(), "");
        if (outcome == Outcome.ACKNOWLEDGED) {
            return status;
        }
        String body = status.startsWith(NETWORK_FAILURE) ? "" : result.getResponseDataAsString();
        String text = run.secrets().mask(status + " " + Objects.toString(result.getResponseMessage(), "") + " " + body);
        return StringUtils.abbreviate(
                StringUtils.normalizeSpace(StringUtils.left(text, 10 * LONGEST_ANSWER))
                        .replaceAll("Non HTTP response (code|message): ", ""),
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

    private boolean uses(String placeholder) {
        return templates.values().stream().anyMatch(template -> template.names().contains(placeholder));
    }

    private boolean isGiven(Field<?> field) {
        return FieldValues.varies(element, field)
                || !FieldValues.text(element, field).strip().equals(field.defaultText());
    }

    /** JMeter leaves a variable that is not defined as it was written. */
    private String resolved(Field<String> field) {
        String text = FieldValues.text(element, field).strip();
        return text.contains("${") ? "" : text;
    }
}
