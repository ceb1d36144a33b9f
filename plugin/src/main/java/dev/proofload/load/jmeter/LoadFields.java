package dev.proofload.load.jmeter;

import static dev.proofload.settings.CommonParameters.SHAPE;
import static dev.proofload.settings.Shape.BREAKPOINT;
import static dev.proofload.settings.Shape.RAMP;
import static dev.proofload.settings.Shape.RATE;
import static dev.proofload.settings.Shape.SPIKE;
import static dev.proofload.settings.Shape.STEPS;

import dev.proofload.jmeter.FieldValues;
import dev.proofload.load.Ending;
import dev.proofload.load.LoadPlan;
import dev.proofload.load.VirtualThreads;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Settings;
import dev.proofload.settings.Shape;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.util.JMeterUtils;

/** The thread group's fields, and the load they describe. */
final class LoadFields {
    static final Field<String> ON_ERROR = Field.choice(
            AbstractThreadGroup.ON_SAMPLE_ERROR,
            "After a failed sample",
            "What a user does next, as in JMeter's own thread group.",
            AbstractThreadGroup.ON_SAMPLE_ERROR_CONTINUE,
            List.of(
                    AbstractThreadGroup.ON_SAMPLE_ERROR_CONTINUE,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_START_NEXT_LOOP,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTHREAD,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTEST,
                    AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTEST_NOW));
    static final Form FORM = Form.of(
            "Proofload Thread Group",
            "Starts users in a shape. Each keeps its connections, session and account from loop to loop.",
            SHAPE,
            CommonParameters.THREAD_COUNT.shownWhen(SHAPE, List.of(RAMP, SPIKE, RATE, BREAKPOINT)),
            CommonParameters.RAMP_UP_PERIOD.shownWhen(SHAPE, List.of(RAMP)),
            CommonParameters.STEPS.shownWhen(SHAPE, List.of(STEPS)),
            CommonParameters.STEP_DURATION.shownWhen(SHAPE, List.of(STEPS, BREAKPOINT)),
            CommonParameters.STEP_REQUESTS.shownWhen(SHAPE, List.of(STEPS)),
            CommonParameters.SPIKE_USERS.shownWhen(SHAPE, List.of(SPIKE)),
            CommonParameters.SPIKE_DURATION.shownWhen(SHAPE, List.of(SPIKE)),
            CommonParameters.RATE.shownWhen(SHAPE, List.of(RATE)),
            CommonParameters.DURATION.under("End"),
            CommonParameters.LOOPS.under("End"),
            Ending.DEFAULT_DURATION.under("End").shownWhen(SHAPE, List.of(RAMP, RATE)),
            Ending.DEFAULT_LOOPS.under("End").shownWhen(SHAPE, List.of(RAMP, RATE)),
            ON_ERROR.under("Users"),
            CommonParameters.VIRTUAL_THREADS.under("Users"));

    private static final List<Map.Entry<Field<?>, Shape>> TELLING_SETTINGS = List.of(
            Map.entry(CommonParameters.RATE, RATE),
            Map.entry(CommonParameters.STEPS, STEPS),
            Map.entry(CommonParameters.SPIKE_USERS, SPIKE));

    private LoadFields() {}

    static LoadPlan plan(TestElement group) {
        FORM.fields().forEach(field -> FieldValues.read(group, field));
        try {
            return LoadPlan.of(shape(group), settings(group));
        } catch (BadInputException e) {
            throw e.at('"' + group.getName() + '"');
        }
    }

    static ThreadFactory threads(TestElement group) {
        boolean virtual = FieldValues.read(group, CommonParameters.VIRTUAL_THREADS);
        try {
            return virtual ? VirtualThreads.factory() : Thread::new;
        } catch (BadInputException e) {
            throw e.at(FieldValues.place(group, CommonParameters.VIRTUAL_THREADS));
        }
    }

    /**
     * Whoever gives {@code -Jrate} and no shape means that shape, and would otherwise be ignored in silence. So would
     * {@code -JthreadCount} in a plan whose default is steps.
     */
    static Shape shape(TestElement group) {
        Shape shape = FieldValues.read(group, SHAPE);
        if (!FieldValues.followsParameter(group, SHAPE) || JMeterUtils.getProperty(SHAPE.parameter()) != null) {
            return shape;
        }
        return TELLING_SETTINGS.stream()
                .filter(setting -> JMeterUtils.getProperty(setting.getKey().parameter()) != null
                        && !FieldValues.text(group, setting.getKey()).isBlank())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(shape == STEPS && isGiven(CommonParameters.THREAD_COUNT) ? RAMP : shape);
    }

    /** Whoever gives {@code -JstepDuration} alone wants levels of that length, and not the plan's default requests. */
    static boolean isSetAside(TestElement group, Field<?> field) {
        return field.key().equals(CommonParameters.STEP_REQUESTS.key())
                && isGiven(CommonParameters.STEP_DURATION)
                && !isGiven(field)
                && FieldValues.followsParameter(group, field);
    }

    private static Settings settings(TestElement group) {
        return Settings.of(
                field -> isSetAside(group, field) ? "" : FieldValues.text(group, field),
                field -> FieldValues.place(group, field));
    }

    private static boolean isGiven(Field<?> field) {
        return JMeterUtils.getProperty(field.parameter()) != null;
    }
}
