package dev.proofload.jmeter.think;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.UserSeed;
import dev.proofload.run.Run;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/** The fields that every pause has, and the pause itself. */
public final class Thinking {
    public static final Field<PauseShape> DISTRIBUTION = Field.choice(
            "distribution",
            "Distribution",
            "How pauses spread around the average. log-normal has the long tail of real people's pauses.",
            PauseShape.UNIFORM,
            List.of(PauseShape.values()));
    public static final Field<Double> SCALE = Field.of(
                    "thinkScale", "Scale", "Multiplies every pause; 0 turns pauses off.", "1", Parsers.decimal(0, 1000))
            .following("thinkScale");
    public static final String DEVIATION_HELP =
            "uniform: the furthest a pause is from the average. Otherwise the standard deviation.";

    private Thinking() {}

    /** Pauses the calling user, and stops it if the run ends first. Throws {@link BadInputException}. */
    public static void pause(Settings fields, Field<Duration> average, Field<Duration> deviation)
            throws InterruptedException {
        Run run = CurrentRun.current();
        JMeterContext user = JMeterContextService.getContext();
        double millis = fields.get(DISTRIBUTION)
                .draw(
                        (double) fields.get(average).toMillis(),
                        (double) fields.get(deviation).toMillis(),
                        random(run, user.getVariables(), fields.get(CommonParameters.SEED)));
        if (!ThinkingUsers.of(run).pause(user, Duration.ofMillis(Math.round(millis * fields.get(SCALE))))) {
            user.getThread().stop();
        }
    }

    /** One sequence for each user and seed, so that two elements with the same settings do not pause alike. */
    private static SplittableRandom random(Run run, JMeterVariables variables, long seed) {
        String variable = "proofload.pauses " + seed;
        if (variables.getObject(variable) instanceof SplittableRandom known) {
            return known;
        }
        SplittableRandom random = new SplittableRandom(UserSeed.of(run, seed)).split();
        variables.putObject(variable, random);
        return random;
    }
}
