package dev.proofload.report;

import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Outcomes;
import java.util.function.Consumer;

/**
 * How a run is going. The counts are since its start; the users, the rate and the p95 are of the latest stretch.
 *
 * @param p95 NaN when that stretch had no sample
 */
public record Progress(
        double seconds, long users, long samples, long errors, double perSecond, double p95, boolean warmUp) {

    /** Takes a run's intervals, on one thread, and tells the reader after each stretch of load of this length. */
    public static Consumer<Interval> every(int seconds, Consumer<Progress> reader) {
        return new Consumer<>() {
            private Span load = Span.NONE;
            private Span recentSpan = Span.NONE;
            private Outcomes recent = new Outcomes();
            private long samples;
            private long errors;

            @Override
            public void accept(Interval interval) {
                Outcomes total = interval.tally().total();
                samples += total.count();
                errors += total.errors();
                recent.add(total);
                load = load.covering(interval.active());
                recentSpan = recentSpan.covering(interval.active());
                if (interval.active().isEmpty() || recentSpan.seconds() < seconds - 0.1) {
                    return;
                }
                reader.accept(new Progress(
                        load.seconds(),
                        Math.round(interval.userMillis()
                                / 1000.0
                                / interval.active().seconds()),
                        samples,
                        errors,
                        recent.count() / recentSpan.seconds(),
                        recent.all().percentile(95),
                        interval.warmUp()));
                recent = new Outcomes();
                recentSpan = Span.NONE;
            }
        };
    }
}
