package dev.proofload.load;

import dev.proofload.results.Role;
import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.sections.Block;
import dev.proofload.results.sections.Section;
import dev.proofload.results.sections.SectionReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** For steps of a fixed number of requests, the figures that Apache Bench gives, by label and level. */
public final class BatchSection implements Section {

    /**
     * @param timePerRequest users × time ÷ requests, in milliseconds, as Apache Bench defines it
     * @param timePerRequestAcrossAll time ÷ requests, in milliseconds
     */
    record Batch(
            String label,
            int users,
            double timeTaken,
            long requests,
            long errors,
            long bytes,
            double throughput,
            double timePerRequest,
            double timePerRequestAcrossAll,
            double kilobytesPerSecond) {

        static Batch of(String label, int users, double seconds, Outcomes outcomes) {
            long requests = outcomes.count();
            return new Batch(
                    label,
                    users,
                    seconds * 1000,
                    requests,
                    outcomes.errors(),
                    outcomes.receivedBytes(),
                    requests / seconds,
                    users * seconds * 1000 / requests,
                    seconds * 1000 / requests,
                    outcomes.receivedBytes() / 1024.0 / seconds);
        }

        List<Object> row() {
            return List.of(
                    label,
                    users,
                    timeTaken / 1000,
                    requests,
                    errors,
                    bytes,
                    throughput,
                    timePerRequest,
                    timePerRequestAcrossAll,
                    kilobytesPerSecond);
        }
    }

    @Override
    public Set<String> claims() {
        return Set.of("steps");
    }

    @Override
    public Optional<SectionReport> analyse(Aggregate aggregate, RunInfo info) {
        if (aggregate.whole().tally().measures().counter(LoadStep.BATCHES) == 0) {
            return Optional.empty();
        }
        List<Batch> batches = new ArrayList<>();
        aggregate
                .steps()
                .forEach((step, slice) -> slice.tally()
                        .labels(Role.SAMPLER)
                        .forEach((label, outcomes) ->
                                batches.add(Batch.of(label, step.users(), slice.seconds(), outcomes))));
        Block.Table table = new Block.Table(
                "Requests by label and level",
                List.of(
                        "Label",
                        "Users",
                        "Time (s)",
                        "Requests",
                        "Errors",
                        "Bytes",
                        "Per s",
                        "ms/request",
                        "ms across all",
                        "KB/s"),
                batches.stream().map(Batch::row).toList());
        return Optional.of(new SectionReport(
                "steps", "Steps", "", Map.of("batches", batches), Map.of(), List.of(), List.of(table), List.of()));
    }
}
