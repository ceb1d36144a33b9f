package dev.proofload.verdict;

import dev.proofload.results.intervals.Slice;
import dev.proofload.results.measures.Tally;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One side of a comparison: a run, or several repeats of it.
 *
 * @param summary of all its runs together
 * @param seconds their measured times, added up
 * @param compared their samples outside faults and the recoveries from them
 * @param comparedSeconds how long those took
 */
public record Side(
        String name, Summary summary, double seconds, List<Batches> runs, Tally compared, double comparedSeconds) {
    /** For runs without faults. */
    public Side(String name, Summary summary, double seconds, List<Batches> runs) {
        this(name, summary, seconds, runs, summary.aggregate().measured().tally(), seconds);
    }

    List<LabelRow> labels() {
        return LabelRow.of(compared);
    }

    public Optional<LabelRow> label(String label) {
        return labels().stream().filter(row -> row.name().equals(label)).findFirst();
    }

    /** Repeats are the batches, and so show the drift between runs; a single run is cut into ten. */
    List<Double> batches(LabelRow row) {
        List<MeanSeries> logs = series(run -> run.perSuccess(List.of(row), Times::logSum));
        return runs.size() == 1
                ? logs.stream().flatMap(ofOneRun -> ofOneRun.batches().stream()).toList()
                : logs.stream().map(MeanSeries::mean).toList();
    }

    /** One for each run that has any. */
    List<MeanSeries> series(Function<Batches, MeanSeries> ofRun) {
        return runs.stream()
                .map(ofRun)
                .filter(ofOneRun -> !ofOneRun.buckets().isEmpty())
                .toList();
    }

    double users() {
        Slice measured = summary.aggregate().measured();
        return measured.users() * measured.seconds() / seconds;
    }
}
