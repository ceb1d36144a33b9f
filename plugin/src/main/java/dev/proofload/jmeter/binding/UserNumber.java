package dev.proofload.jmeter.binding;

import dev.proofload.run.Run;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;

/** The calling user's number in its thread group, from 0. */
public final class UserNumber {
    private UserNumber() {}

    /** No other engine's user has it. */
    public static int amongAll(Run run) {
        return run.share().number(onThisEngine(run));
    }

    public static int onThisEngine(Run run) {
        JMeterContext context = JMeterContextService.getContext();
        return context.getThreadGroup() instanceof SharesItsLoad
                ? run.share().position(context.getThreadNum())
                : context.getThreadNum();
    }
}
