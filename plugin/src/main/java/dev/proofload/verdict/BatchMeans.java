package dev.proofload.verdict;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One mean on two sides, in batches. Repeats are the batches, and so show the drift between runs; a single run is cut
 * into stretches.
 *
 * @param linedUp whether the batches at one place are the same stretch of either run
 */
record BatchMeans(List<Double> before, List<Double> after, boolean linedUp) {

    static BatchMeans of(
            Side base, Function<Batches, MeanSeries> ofBase, Side side, Function<Batches, MeanSeries> ofSide) {
        List<MeanSeries> one = base.series(ofBase);
        List<MeanSeries> other = side.series(ofSide);
        boolean single = base.runs().size() == 1 && side.runs().size() == 1;
        int count = Math.min(mostBatches(base, one), mostBatches(side, other));
        return new BatchMeans(batches(base, one, count), batches(side, other, count), single);
    }

    double meanBefore() {
        return mean(before);
    }

    double meanAfter() {
        return mean(after);
    }

    BatchMeans withBeforeTimes(double factor) {
        return new BatchMeans(before.stream().map(mean -> mean * factor).toList(), after, linedUp);
    }

    /** Takes all that varies within a run for noise. */
    Estimate cautious() {
        return Estimate.between(before, after);
    }

    /** Leaves out what varies in both runs alike, where that tells more. */
    Estimate closest() {
        return linedUp ? cautious().orTighter(Estimate.paired(before, after)) : cautious();
    }

    /**
     * Of means that are never negative: no less than the rise, and free of the noise of a stretch in which only the base
     * was high, such as its cold start.
     */
    Estimate excess() {
        boolean paired = linedUp && before.size() == after.size();
        return Estimate.of(IntStream.range(0, after.size())
                .mapToObj(at -> Math.max(0, after.get(at) - (paired ? before.get(at) : 0)))
                .toList());
    }

    private static int mostBatches(Side side, List<MeanSeries> series) {
        return side.runs().size() > 1 || series.isEmpty()
                ? Integer.MAX_VALUE
                : series.get(0).mostEvenBatches();
    }

    private static List<Double> batches(Side side, List<MeanSeries> series, int count) {
        return side.runs().size() > 1 || series.isEmpty()
                ? series.stream().map(MeanSeries::mean).toList()
                : series.get(0).evenBatches(count);
    }

    private static double mean(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).average().orElse(Double.NaN);
    }
}
