package dev.proofload.bench.atomicity;

import dev.proofload.atomicity.Journal;
import dev.proofload.atomicity.check.CheckListener;
import dev.proofload.atomicity.check.CheckerState;
import dev.proofload.atomicity.check.SettleTimes;
import dev.proofload.atomicity.check.Sweep;
import dev.proofload.atomicity.check.SweepCounts;
import dev.proofload.atomicity.check.Time;
import dev.proofload.atomicity.check.Write;
import dev.proofload.atomicity.read.Participants;
import dev.proofload.run.Run;
import dev.proofload.settings.Secrets;
import dev.proofload.stores.Outcome;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Runs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Times the final sweep of a journal against one participant read in batches and one read as a listing. */
final class LargeSweep {
    private LargeSweep() {}

    static double microsPerWrite(String url, int writes) throws IOException {
        Path file = Product.scratch("sweep").resolve(writes + ".jsonl");
        Run run = Run.start(Runs.info(), new Secrets(), () -> {});
        List<DeclaredParticipant> stores = DeclaredParticipant.ofUrls(
                url + "/batch?{ids}," + url + "/listing?" + writes,
                Map.of("keyPath", "id", "valuePath", "value"),
                file);
        try (Participants participants = Participants.open(stores, List.of(), new Participants.Rates(1, 1e6), run);
                Journal journal = new Journal(file, run.id(), participants.names())) {
            for (int number = 0; number < writes; number++) {
                String id = Long.toString(EchoStores.FIRST_ID + number);
                journal.add(new Write(id, id, id, Map.of(), 1, 1, Runs.START, Runs.START, Outcome.ACKNOWLEDGED, "200"));
            }
            long started = System.nanoTime();
            SweepCounts sweepCounts = Sweep.run(
                    new CheckerState(participants, new SettleTimes(0, 0), new CheckListener() {}),
                    journal::replay,
                    Time.REAL);
            if (sweepCounts.total(SweepCounts.CHECKED) != writes || sweepCounts.total("partial") > 0) {
                throw new IllegalStateException("the sweep found " + sweepCounts.byUsers() + sweepCounts.findings());
            }
            return (System.nanoTime() - started) / 1000.0 / writes;
        } finally {
            Files.deleteIfExists(file);
        }
    }
}
