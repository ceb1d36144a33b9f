package dev.proofload.verdict;

import dev.proofload.results.Slice;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
        List<Course> logs = courses(run -> run.perSuccess(List.of(row), Times::logSum));
        return runs.size() == 1
                ? logs.stream().flatMap(course -> course.batches().stream()).toList()
                : logs.stream().map(Course::mean).toList();
    }

    /** One for each run that has any. */
    List<Course> courses(Function<Batches, Course> ofRun) {
        return runs.stream()
                .map(ofRun)
                .filter(course -> !course.buckets().isEmpty())
                .toList();
    }

    double users() {
        Slice measured = summary.aggregate().measured();
        return measured.users() * measured.seconds() / seconds;
    }
}
