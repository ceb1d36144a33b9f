package dev.proofload.jmeter.watch;

import dev.proofload.jmeter.element.StartValues;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.settings.BadInputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.jmeter.threads.openmodel.OpenModelThreadGroup;
import org.apache.jmeter.threads.openmodel.ParserException;
import org.apache.jmeter.threads.openmodel.ThreadScheduleStep;
import org.apache.jmeter.threads.openmodel.ThreadScheduleUtils;
import org.apache.jmeter.threads.openmodel.TokenizerException;

/** The schedule of an Open Model Thread Group, in which each arrival is a user who runs one loop. */
public final class OpenModel {
    public static final String SCHEDULE = "OpenModelThreadGroup.schedule";

    /** Seconds over which the rate changes evenly. */
    private record Stretch(double from, double seconds, double firstRate, double lastRate) {
        long arrivalsBy(double time) {
            double passed = Math.max(0, Math.min(seconds, time - from));
            double rateThen = passed == seconds ? lastRate : firstRate + (lastRate - firstRate) * passed / seconds;
            return (long) ((firstRate + rateThen) / 2 * passed);
        }
    }

    private final List<Stretch> stretches = new ArrayList<>();
    private double seconds;

    /** @throws BadInputException for a schedule that JMeter cannot read, or that has no length */
    public OpenModel(OpenModelThreadGroup group) {
        String text = group.getScheduleString();
        List<ThreadScheduleStep> steps;
        try {
            steps = ThreadScheduleUtils.ThreadSchedule(text).getSteps();
        } catch (ParserException | TokenizerException | RuntimeException e) {
            throw unusable(group, String.valueOf(e.getMessage()));
        }
        double rate = 0;
        for (int index = 0; index < steps.size(); index++) {
            if (steps.get(index) instanceof ThreadScheduleStep.RateStep step) {
                rate = step.getRate();
            } else if (steps.get(index) instanceof ThreadScheduleStep.ArrivalsStep step) {
                double last =
                        index + 1 < steps.size() && steps.get(index + 1) instanceof ThreadScheduleStep.RateStep next
                                ? next.getRate()
                                : rate;
                stretches.add(new Stretch(seconds, step.getDuration(), rate, last));
                seconds += step.getDuration();
            }
        }
        if (stretches.isEmpty()) {
            throw unusable(group, "found \"" + text + "\", which has no arrivals");
        }
    }

    public PlannedLoad planned() {
        long arrivals = arrivalsBy(length().plusSeconds(1));
        return new PlannedLoad(arrivals, Duration.ZERO, 0, arrivals);
    }

    public Duration length() {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    /** The pause with which the schedule begins. */
    public Duration beforeArrivals() {
        double first = stretches.stream()
                .filter(stretch -> stretch.firstRate() + stretch.lastRate() > 0)
                .mapToDouble(Stretch::from)
                .findFirst()
                .orElse(seconds);
        return Duration.ofMillis(Math.round(first * 1000));
    }

    public long arrivalsBy(Duration time) {
        return stretches.stream()
                .mapToLong(stretch -> stretch.arrivalsBy(time.toMillis() / 1000.0))
                .sum();
    }

    private static BadInputException unusable(OpenModelThreadGroup group, String problem) {
        return new BadInputException('"' + StartValues.name(group) + "\", field \"Schedule\": " + problem
                + ". A schedule reads like rate(10/sec) random_arrivals(1 min) pause(10 sec).");
    }
}
