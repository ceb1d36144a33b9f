package dev.proofload.jmeter.binding;

import dev.proofload.jmeter.internals.Crashes;
import dev.proofload.jmeter.internals.LogTap;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.slf4j.LoggerFactory;

/**
 * Runs a configured engine on the calling thread. It sees what no element can: the functions in the plan's variables,
 * which JMeter evaluates before it starts any element, and whatever makes JMeter give up the run.
 */
public final class EngineRun implements StartListener {
    private final Crashes crashes = new Crashes();
    private final List<String> inVariables = new ArrayList<>();
    private final Thread engineThread = Thread.currentThread();
    private final LogTap tap;
    private String lastError = "see jmeter.log";

    private EngineRun() {
        tap = LogTap.open(this::logged);
    }

    /** Throws {@link BadInputException} when JMeter gave up before there was a run. */
    public static void run(StandardJMeterEngine engine) {
        EngineRun watch = new EngineRun();
        StandardJMeterEngine.register(watch);
        try {
            engine.run();
        } catch (Exception e) { // The Open Model group throws checked exceptions that it does not declare.
            LoggerFactory.getLogger(EngineRun.class).error("JMeter gave up the run", e);
            BadInputException problem = new BadInputException(
                    "JMeter could not start the plan: " + ExceptionUtils.getRootCauseMessage(e)
                            + ". The whole trace is in jmeter.log.",
                    e);
            Run run = CurrentRun.find().orElseThrow(() -> problem);
            run.refuse(problem);
            run.end();
        } finally {
            watch.tap.close();
        }
        if (CurrentRun.find().isEmpty()) {
            throw new BadInputException("A function in the plan's variables failed: " + watch.lastError);
        }
    }

    @Override
    public void testStarted() {
        tap.close();
        inVariables.forEach(cause -> CurrentRun.current().report(Crashes.finding(" in the plan's variables", cause)));
    }

    private void logged(LogTap.Entry entry) {
        if (!engineThread.equals(Thread.currentThread())) {
            return;
        }
        if (entry.thrown() != null) {
            lastError = ExceptionUtils.getRootCauseMessage(entry.thrown());
        }
        if (crashes.isInPlansVariables(entry)) {
            inVariables.add(entry.text());
        }
    }
}
