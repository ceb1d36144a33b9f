package dev.proofload.importing;

import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.measures.Causes;
import dev.proofload.results.measures.Tally;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes from a folder's {@code results.jtl} the causes of its failures, when its intervals were stored without. */
final class FolderCauses implements Consumer<Interval> {
    /** A folder is one run, however long it pauses. */
    private static final Duration ONE_RUN = Duration.ofMillis(Long.MAX_VALUE);

    private boolean recorded;
    private boolean needed;
    private boolean warmedUp;
    private long measuredFrom = Long.MAX_VALUE;

    @Override
    public void accept(Interval interval) {
        recorded |= interval.tally().causes().wereStored();
        needed |= Stream.of(Role.SAMPLER, Role.TRANSACTION)
                .flatMap(role -> interval.tally().labels(role).values().stream())
                .anyMatch(outcomes -> outcomes.errors() > 0);
        warmedUp |= interval.warmUp();
        if (!interval.warmUp() && !interval.active().isEmpty()) {
            measuredFrom = Math.min(measuredFrom, interval.atMillis());
        }
    }

    /** Call once every interval of the folder has been seen. */
    void supply(RunFolder folder, Consumer<Interval> intervals) {
        if (recorded || !needed || measuredFrom == Long.MAX_VALUE || !Files.isRegularFile(folder.jtl())) {
            return;
        }
        Tally tally = new Tally();
        Consumer<Interval> measured = read ->
                tally.causes().add(read.warmUp() ? new Causes() : read.tally().causes());
        try {
            new StoredResults(List.of(folder.jtl()), Duration.ZERO, "", Encoding.UTF_8, ONE_RUN)
                    .readAll(measured, warmedUp ? measuredFrom : Long.MIN_VALUE);
        } catch (BadInputException e) {
            // The folder is whole without its rows, and is then judged by its counts alone.
            return;
        }
        intervals.accept(new Interval(measuredFrom, Span.NONE, 0, false, null, tally));
    }
}
