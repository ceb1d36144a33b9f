package dev.proofload.jmeter.flow;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.samples.BackgroundSamples;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Parsers;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.control.ForeachController;
import org.apache.jmeter.control.LoopController;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jorphan.collections.HashTree;
import org.jspecify.annotations.Nullable;

/** JMeter's loops run no round when their list or count is undefined, and say nothing. In a strict plan that is an error. */
public final class StrictLoops {
    private StrictLoops() {}

    /** Replaces the loops of a tree that is about to run. */
    public static void putInto(HashTree tree) {
        for (Object child : List.copyOf(tree.list())) {
            putInto(tree.getTree(child));
            if (child.getClass() == ForeachController.class) {
                tree.replaceKey(child, copy((TestElement) child, new ForEach()));
            } else if (child.getClass() == LoopController.class
                    && Expressions.occurIn(StartValues.raw(((TestElement) child).getProperty(LoopController.LOOPS)))) {
                tree.replaceKey(child, copy((TestElement) child, new Repeat()));
            }
        }
    }

    private static TestElement copy(TestElement from, TestElement to) {
        from.propertyIterator().forEachRemaining(to::setProperty);
        return to;
    }

    private static void fail(TestElement loop, String message) {
        JMeterContext context = loop.getThreadContext();
        if (context.getCurrentSampler() == null) {
            // Before a user's first step there is no listener to tell.
            CurrentRun.refuseAndEndUser(new BadInputException('"' + loop.getName() + "\": " + message));
        } else {
            BackgroundSamples.publish(PreciseResult.started(loop.getName())
                    .fail(ErrorKind.BAD_SETTING, ErrorKind.BAD_SETTING.toString(), message));
        }
    }

    /** Public, since JMeter makes each user's copy. */
    public static final class ForEach extends ForeachController {
        private static final long serialVersionUID = 1L;

        @Override
        public @Nullable Sampler next() {
            Sampler next = super.next();
            if (next == null && !isList(getInputValString())) {
                fail(
                        this,
                        "No list was kept as " + getInputValString() + ". Keep one in an earlier step, as in "
                                + getInputValString() + ": all $.items[*].id.");
            }
            return next;
        }

        /** An empty list has only its count, and one that a script made may have only its items. */
        private boolean isList(String name) {
            JMeterVariables variables = getThreadContext().getVariables();
            return variables.getObject(name + "_matchNr") != null
                    || variables.getObject(name + (getUseSeparator() ? "_1" : "1")) != null;
        }
    }

    /** Public, since JMeter makes each user's copy. */
    public static final class Repeat extends LoopController {
        private static final long serialVersionUID = 1L;

        private boolean hasRun;

        @Override
        public @Nullable Sampler next() {
            Sampler next = super.next();
            if (next == null && !hasRun) {
                String count = getLoopString();
                if (NumberUtils.toInt(count, -1) < 0) {
                    fail(
                            this,
                            "The count: "
                                    + Parsers.unexpected(count, "a whole number")
                                            .getMessage());
                }
            }
            hasRun = next != null;
            return next;
        }

        @Override
        public void triggerEndOfLoop() {
            hasRun = false;
            super.triggerEndOfLoop();
        }
    }
}
