package dev.proofload.verdict;

import dev.proofload.results.Slice;
import java.util.List;
import java.util.Optional;

/**
 * One side of a comparison: a run, or several repeats of it.
 *
 * @param summary of all its runs together
 * @param seconds their measured times, added up
 */
public record Side(String name, Summary summary, double seconds, List<Batches> runs) {

    public Optional<LabelRow> label(String label) {
        return summary.labels().stream().filter(row -> row.name().equals(label)).findFirst();
    }

    /** Repeats are the batches, and so show the drift between runs; a single run is cut into ten. */
    List<Double> batches(LabelRow row) {
        return runs.size() == 1
                ? runs.get(0).means(row)
                : runs.stream().flatMap(run -> run.mean(row).stream()).toList();
    }

    double users() {
        Slice measured = summary.aggregate().measured();
        return measured.users() * measured.seconds() / seconds;
    }
}
