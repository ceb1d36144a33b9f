package dev.proofload.jmeter.think;

import java.util.Locale;
import java.util.random.RandomGenerator;

/** How pauses spread around their average. Every shape keeps that average, and none gives a negative pause. */
public enum PauseShape {
    UNIFORM,
    GAUSSIAN,
    LOG_NORMAL;

    double draw(double average, double deviation, RandomGenerator random) {
        if (average == 0) {
            return 0;
        }
        return switch (this) {
            case UNIFORM -> average + Math.min(deviation, average) * random.nextDouble(-1, 1);
            // Cut off on both sides, since cutting at zero alone would raise the average.
            case GAUSSIAN -> average + Math.max(-average, Math.min(average, deviation * random.nextGaussian()));
            case LOG_NORMAL -> {
                double variance = Math.log1p(Math.pow(deviation / average, 2));
                yield average * Math.exp(Math.sqrt(variance) * random.nextGaussian() - variance / 2);
            }
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
