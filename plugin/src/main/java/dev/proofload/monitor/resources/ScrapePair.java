package dev.proofload.monitor.resources;

import java.util.function.ToDoubleFunction;

/** Two answers of one endpoint, and the seconds between them. */
record ScrapePair(MetricsPage before, MetricsPage now, double seconds) {
    /** NaN where the counter is missing, or went back because the target restarted. */
    double increase(ToDoubleFunction<MetricsPage> counter) {
        double increase = counter.applyAsDouble(now) - counter.applyAsDouble(before);
        return increase >= 0 ? increase : Double.NaN;
    }

    double perSecond(ToDoubleFunction<MetricsPage> counter) {
        return increase(counter) / seconds;
    }
}
