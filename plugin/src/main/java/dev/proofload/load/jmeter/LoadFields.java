package dev.proofload.load.jmeter;

import static dev.proofload.settings.CommonParameters.SHAPE;
import static dev.proofload.settings.Shape.BREAKPOINT;
import static dev.proofload.settings.Shape.RAMP;
import static dev.proofload.settings.Shape.RATE;
import static dev.proofload.settings.Shape.SPIKE;
import static dev.proofload.settings.Shape.STEPS;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.jmeter.element.SuitsVirtualThreads;
import dev.proofload.load.EndCondition;
import dev.proofload.load.LoadPlan;
import dev.proofload.load.VirtualThreads;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Settings;
import dev.proofload.settings.Shape;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;
import org.apache.jorphan.collections.SearchByClass;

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
                            AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTEST_NOW))
            .spelt("onError");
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
            EndCondition.DEFAULT_DURATION.under("End").shownWhen(SHAPE, List.of(RAMP, RATE)),
            EndCondition.DEFAULT_LOOPS.under("End").shownWhen(SHAPE, List.of(RAMP, RATE)),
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

    /** The system shares its time among ordinary threads, so they stay the choice for users who may seldom wait. */
    static boolean areThreadsVirtual(TestElement group, HashTree steps, int users, int javaVersion) {
        String asked = FieldValues.read(group, CommonParameters.VIRTUAL_THREADS);
        if (!asked.equals("auto")) {
            return Boolean.parseBoolean(asked);
        }
        SearchByClass<Sampler> search = new SearchByClass<>(Sampler.class);
        steps.traverse(search);
        List<Sampler> sending = search.getSearchResults().stream()
                .filter(step -> !(step instanceof MakesNoSample || step instanceof TestAction))
                .toList();
        return VirtualThreads.payOff(javaVersion, users)
                && !sending.isEmpty()
                && sending.stream().allMatch(SuitsVirtualThreads.class::isInstance);
    }

    static ThreadFactory threads(TestElement group, boolean virtual) {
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

    /** Gives a written load the shape that its settings tell, and refuses a setting which its shape would ignore. */
    static void settleShape(Map<String, String> texts) {
        TELLING_SETTINGS.stream()
                .filter(setting ->
                        !texts.getOrDefault(setting.getKey().key(), "").isBlank())
                .findFirst()
                .ifPresent(setting ->
                        texts.putIfAbsent(SHAPE.key(), setting.getValue().toString()));
        String written = texts.getOrDefault(SHAPE.key(), SHAPE.defaultText());
        if (Expressions.occurIn(written)) {
            return;
        }
        Shape shape = SHAPE.parse(written);
        for (Field<?> field : FORM.fields()) {
            if (isIgnored(field, texts.getOrDefault(field.key(), ""), shape)) {
                String shapes = String.join(
                        ", ", Objects.requireNonNull(field.visibility()).values());
                throw new BadInputException("this load has the shape " + shape + ", which does not use " + field.key()
                        + ". Leave that out, or give a shape that does: " + shapes + ".");
            }
        }
    }

    /** The parameters that were given to this run, and that the group's shape has no use for. */
    static List<String> ignoredParameters(TestElement group) {
        Shape shape = shape(group);
        return FORM.fields().stream()
                .filter(field -> !field.parameter().isEmpty()
                        && FieldValues.followsParameter(group, field)
                        && isIgnored(field, JMeterUtils.getPropDefault(field.parameter(), ""), shape))
                .map(Field::parameter)
                .toList();
    }

    static boolean isUsedBy(Field<?> field, Shape shape) {
        Field.Visibility when = field.visibility();
        return when == null || when.values().contains(shape.toString());
    }

    /** Every shape does what a ramp-up of 0 asks for. */
    private static boolean isIgnored(Field<?> field, String text, Shape shape) {
        return !text.isBlank()
                && !isUsedBy(field, shape)
                && !(field.key().equals(CommonParameters.RAMP_UP_PERIOD.key())
                        && text.strip().matches("0s?"));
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
