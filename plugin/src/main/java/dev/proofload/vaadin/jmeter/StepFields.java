package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.CheckLines;
import dev.proofload.vaadin.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.jmeter.testelement.TestElement;

/** The fields of a Vaadin Step. A plan stores actions by their ids, so new actions leave stored plans as they are. */
final class StepFields {
    private static final String CHECK = "Checks, in the same sample";
    private static final String LOCATOR_HELP = "What a person would look for, such as: button \"Save\", field \"Note\","
            + " #orders, dialog >> row $customer.";

    private static final Field<Action> ACTIONS = Field.of(
                    "action", "Action", "What the user does.", "click", Action::parse)
            .offering(ids(action -> true));
    static final Field<String> TARGET =
            Field.text("target", "Locator", LOCATOR_HELP, "").shownWhen(ACTIONS, ids(StepFields::takesTarget));
    static final Field<Action> ACTION = ACTIONS.keyOf(TARGET);
    static final Field<String> VALUE = Field.text(
                    "value", "Value", "The route, text, option or key that the action needs.", "")
            .shownWhen(ACTION, ids(StepFields::takesValue));
    static final Field<Optional<Action>> THEN = Field.of(
                    "then",
                    "Then",
                    "What must hold after the action. A Vaadin app answers HTTP 200 even when it did nothing.",
                    "",
                    Parsers.optional(Action::parse))
            .offering(Stream.concat(Stream.of(""), ids(Action::isPassive).stream())
                    .toList())
            .spelt("thenAction")
            .under(CHECK);
    static final Field<String> THEN_TARGET = Field.text("thenTarget", "Its locator", LOCATOR_HELP, "")
            .shownWhen(THEN, ids(StepFields::takesTarget))
            .under(CHECK);
    static final Field<String> THEN_VALUE = Field.text(
                    "thenValue", "Its value", "The text or route that is expected.", "")
            .shownWhen(THEN, ids(StepFields::takesValue))
            .under(CHECK);
    static final Field<List<Step>> CHECKS = Field.of(
                    "checks",
                    "And then",
                    "Further checks, one a line, such as expect-absent: dialog. A bar parts a locator from a value.",
                    "",
                    CheckLines::parse)
            .editedAs(Field.Editor.LINES)
            .holding(Field.Structure.NAMED_LINES)
            .spelt("then")
            .asWritten()
            .under(CHECK);
    static final Field<String> VARIABLE = Field.text(
                    "variable", "Variable", "The name of a variable that gets what this step read or chose.", "")
            .under("Remember");

    static final Form FORM = Form.of(
            "Vaadin Step",
            "One thing that a user does on the screen, and what must follow. After a failed step the user drops the"
                    + " rest of the loop and starts the next with a fresh session.",
            ACTION,
            TARGET,
            VALUE,
            THEN,
            THEN_TARGET,
            THEN_VALUE,
            CHECKS,
            VARIABLE);

    private StepFields() {}

    /** The action, and its checks. */
    static List<Step> read(VaadinStep element) {
        List<Step> steps = new ArrayList<>();
        steps.add(step(element, element.fields().get(ACTION), TARGET, VALUE));
        element.fields().get(THEN).ifPresent(then -> steps.add(step(element, then, THEN_TARGET, THEN_VALUE)));
        steps.addAll(element.checks().further(element));
        return steps;
    }

    /** Throws {@link BadInputException} for whatever is already known to be wrong before any user runs. */
    static void check(VaadinStep element) {
        element.fields().checkKnown(FORM);
        element.fields().get(CHECKS).stream()
                .filter(check -> !Expressions.occurIn(check.target() + check.value()))
                .forEach(check -> check(element, check));
        if (isFixed(element, ACTION, TARGET, VALUE)) {
            check(element, step(element, element.fields().get(ACTION), TARGET, VALUE));
        }
        if (isFixed(element, THEN, THEN_TARGET, THEN_VALUE)) {
            element.fields().get(THEN).ifPresent(then -> check(element, step(element, then, THEN_TARGET, THEN_VALUE)));
        }
    }

    private static void check(TestElement element, Step step) {
        try {
            step.check();
        } catch (BadInputException e) {
            throw e.at('"' + element.getName() + '"');
        }
    }

    private static boolean isFixed(TestElement element, Field<?>... fields) {
        return Stream.of(fields).noneMatch(field -> FieldValues.varies(element, field));
    }

    /** A field that the panel hides for this action is ignored, whatever an earlier action left in it. */
    private static Step step(VaadinStep element, Action action, Field<String> target, Field<String> value) {
        return new Step(
                action,
                takesTarget(action) ? element.fields().get(target) : "",
                takesValue(action) ? element.fields().get(value) : "");
    }

    private static boolean takesTarget(Action action) {
        return action.target() != Action.Need.NONE;
    }

    private static boolean takesValue(Action action) {
        return action.value() != Action.Need.NONE;
    }

    private static List<String> ids(Predicate<Action> wanted) {
        return Stream.of(Action.values()).filter(wanted).map(Action::id).toList();
    }
}
