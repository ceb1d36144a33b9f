package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.FixedElement;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.StartValues;
import dev.proofload.jmeter.UserSeed;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.timers.Timer;

/**
 * A pause before each sampler in its scope, during which the user's page stays alive. JMeter's own pause is one sleep,
 * so this one waits by itself and tells JMeter to wait no longer; {@code timer.factor} therefore does not scale it.
 */
public final class VaadinThinkTime extends FixedElement implements Timer, RunElement {
    static final Field<Duration> AVERAGE =
            Field.of("average", "Average (ms)", "The average pause.", "2000", Parsers.millis(0));
    static final Field<Duration> DEVIATION = Field.of(
            "deviation",
            "Deviation (ms)",
            "uniform: the furthest a pause is from the average. Otherwise the standard deviation.",
            "1000",
            Parsers.millis(0));
    static final Field<PauseShape> DISTRIBUTION = Field.choice(
            "distribution",
            "Distribution",
            "How pauses spread around the average. log-normal has the long tail of real people's pauses.",
            PauseShape.UNIFORM,
            List.of(PauseShape.values()));
    static final Field<Double> SCALE = Field.of(
                    "thinkScale", "Scale", "Multiplies every pause; 0 turns pauses off.", "1", Parsers.decimal(0, 1000))
            .following("thinkScale");
    static final Form FORM = Form.of(
            "Vaadin Think Time",
            "Pauses before each sampler in its scope. Meanwhile the page sends its heartbeats and polls and takes pushes, which are"
                    + " reported under their own labels.",
            AVERAGE,
            DEVIATION,
            DISTRIBUTION,
            SCALE,
            CommonParameters.SEED);

    private static final long serialVersionUID = 1L;
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.SECONDS.toNanos(1);

    @Override
    public void prepare(Run run) {
        StartValues.check(this, FORM);
    }

    @Override
    public long delay() {
        Run run = RunBinding.current();
        JMeterContext context = JMeterContextService.getContext();
        try {
            if (!pause(run, context.getThread().getEndTime(), draw(run, context))) {
                context.getThread().stop();
            }
        } catch (BadInputException e) {
            run.refuse(e);
            context.getThread().stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return 0;
    }

    private Duration draw(Run run, JMeterContext context) {
        double millis = FieldValues.read(this, DISTRIBUTION)
                .draw(
                        (double) FieldValues.read(this, AVERAGE).toMillis(),
                        (double) FieldValues.read(this, DEVIATION).toMillis(),
                        random(run, context));
        return Duration.ofMillis(Math.round(millis * FieldValues.read(this, SCALE)));
    }

    /** One sequence for each user and seed, so that two timers with the same settings do not pause alike. */
    private SplittableRandom random(Run run, JMeterContext context) {
        long seed = FieldValues.read(this, CommonParameters.SEED);
        String variable = "proofload.pauses " + seed;
        if (context.getVariables().getObject(variable) instanceof SplittableRandom known) {
            return known;
        }
        SplittableRandom random = new SplittableRandom(UserSeed.of(run, seed)).split();
        context.getVariables().putObject(variable, random);
        return random;
    }

    /** Answers false when the run ends first. The user stays until then, so that the load holds to the end. */
    private static boolean pause(Run run, long runEndMillis, Duration length) throws InterruptedException {
        Optional<Visitor> visitor = VaadinSession.nearest().flatMap(VaadinSession::visitorIfStarted);
        long start = System.nanoTime();
        visitor.ifPresent(thinker -> thinker.pauseStarted(length));
        while (true) {
            long runLeft = runEndMillis > 0
                    ? TimeUnit.MILLISECONDS.toNanos(runEndMillis - System.currentTimeMillis())
                    : Long.MAX_VALUE;
            long pauseLeft = length.toNanos() - (System.nanoTime() - start);
            if (runLeft <= 0 || run.isStopping()) {
                return false;
            }
            visitor.ifPresent(Visitor::sendBackground);
            if (pauseLeft <= 0) {
                return true;
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            long nap = Math.min(LONGEST_SLEEP_NANOS, Math.min(length.toNanos() - (System.nanoTime() - start), runLeft));
            if (visitor.isPresent()) {
                visitor.get().awaitBackground(nap);
            } else {
                TimeUnit.NANOSECONDS.sleep(nap);
            }
        }
    }
}
