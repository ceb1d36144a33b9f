package dev.proofload.jmeter.watch;

import dev.proofload.jmeter.binding.SharedThreadGroup;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import java.util.function.Predicate;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.control.IncludeController;
import org.apache.jmeter.control.LoopController;
import org.apache.jmeter.control.ModuleController;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.NullProperty;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jmeter.threads.ThreadGroup;
import org.apache.jmeter.threads.openmodel.OpenModelThreadGroup;

/**
 * Refuses the settings of JMeter's own elements with which a part of the plan would not run. JMeter reads a malformed
 * number as 0, and goes on without a fragment that it cannot find.
 */
final class StockSettings {
    private static final String WHOLE_NUMBER = "\\+?\\d{1,9}";

    /** Read as 0, a blank or a fraction only brings the users sooner. */
    private static final String SECONDS = "[-+\\d.,\\s]*";

    private StockSettings() {}

    /** Checks what is settled before any load. Call on the engine's thread. */
    static void checkAtStart(RunningPlan plan) {
        for (ModuleController module : plan.all(ModuleController.class)) {
            if (plan.childrenOf(module).isEmpty()) {
                throw new BadInputException("Module Controller \"" + StartValues.name(module) + "\": "
                        + (module.getNodePath() == null ? "it has no target" : "there is no " + module.getNodePath())
                        + ". If an element on that path was renamed or moved, choose the target again. In an included"
                        + " plan, JMeter finds no target at all.");
            }
        }
        for (IncludeController include : plan.all(IncludeController.class)) {
            if (plan.childrenOf(include).isEmpty()
                    && include.getReplacementSubTree() == null
                    && !StartValues.soFar(include, "IncludeController.includepath")
                            .isBlank()) {
                throw new BadInputException("Include Controller \"" + StartValues.name(include)
                        + "\": JMeter could not load " + include.getIncludePath() + ". Its log says why.");
            }
        }
        // A group that runs earlier may set the properties that a function reads.
        boolean takeTurns =
                plan.isSerialized() || !plan.all(SetupThreadGroup.class).isEmpty();
        for (AbstractThreadGroup group : plan.all(AbstractThreadGroup.class)) {
            if (isClassic(group)) {
                // Loops are read on each user's thread.
                check(
                        group,
                        setting -> !StartValues.hasFunction(setting)
                                || !(takeTurns || setting.getName().equals(LoopController.LOOPS)));
            } else if (group instanceof OpenModelThreadGroup open
                    && !(takeTurns && StartValues.hasFunction(open.getProperty(OpenModel.SCHEDULE)))) {
                OpenModel unused = new OpenModel(open);
            }
        }
    }

    /** A Thread Group, or a setUp or tearDown one. */
    static boolean isClassic(AbstractThreadGroup group) {
        return group instanceof ThreadGroup
                && (group instanceof SharedThreadGroup
                        || group.getClass().getPackageName().equals(ThreadGroup.class.getPackageName()));
    }

    /** Checks those settings of a classic group that can be read by now. */
    static void check(AbstractThreadGroup group, Predicate<JMeterProperty> readable) {
        JMeterProperty users = group.getProperty(AbstractThreadGroup.NUM_THREADS);
        if (!readable.test(users)) {
            return;
        }
        require(group, users, "Number of Threads", WHOLE_NUMBER);
        if (users.getIntValue() == 0) {
            return;
        }
        Setting check = (setting, label, pattern) -> {
            if (readable.test(setting)) {
                require(group, setting, label, pattern);
            }
        };
        check.that(group.getProperty(ThreadGroup.RAMP_TIME), "Ramp-up period", SECONDS);
        check.that(
                group.getSamplerController().getProperty(LoopController.LOOPS), "Loop Count", "-\\d|" + WHOLE_NUMBER);
        if (group.getPropertyAsBoolean(ThreadGroup.SCHEDULER)) {
            check.that(group.getProperty(ThreadGroup.DURATION), "Duration", "\\+?0*[1-9]\\d{0,14}");
            check.that(group.getProperty(ThreadGroup.DELAY), "Startup delay", SECONDS);
        }
    }

    private interface Setting {
        void that(JMeterProperty setting, String label, String pattern);
    }

    private static void require(TestElement group, JMeterProperty setting, String label, String pattern) {
        String place = '"' + StartValues.name(group) + "\", field \"" + label + '"';
        String text = StartValues.evaluate(setting, () -> place);
        if (!(setting instanceof NullProperty) && !text.matches(pattern)) {
            String cure = Expressions.occurIn(text)
                    ? "Define that variable, or read a parameter with ${__P(name,default)}."
                    : NumberUtils.isParsable(text.strip())
                            ? "JMeter cannot use this one."
                            : "JMeter would read this as 0.";
            throw new BadInputException(place + ": found \"" + text + "\", expected a whole number"
                    + (label.equals("Duration") ? " above 0. " : ". ") + cure);
        }
    }
}
