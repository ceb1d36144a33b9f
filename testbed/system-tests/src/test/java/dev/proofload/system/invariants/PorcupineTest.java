package dev.proofload.system.invariants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.invariants.history.JepsenExport;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.SimulatedRun;
import dev.proofload.testing.SimulatedStore.Defect;
import dev.proofload.testing.WrittenHistory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Porcupine searches for a linearization, which our check never does, and reads nothing but our export. */
@Tag("release")
class PorcupineTest {
    private static final int SEEDS = 500;

    @Test
    void everyRegisterHistoryThatWeRejectIsNotLinearizable() throws IOException {
        String go = Programs.need("go");
        Path exported = Product.scratch("jepsen");
        List<String> rejected = new ArrayList<>();
        List<String> correct = new ArrayList<>();
        for (Defect defect : List.of(
                Defect.NONE,
                Defect.LAGGING_REPLICA,
                Defect.DIRTY_READ,
                Defect.CRASH_LOSES_WRITES,
                Defect.RETRY_APPLIED_AGAIN)) {
            for (int seed = 0; seed < SEEDS; seed++) {
                SimulatedRun run = new SimulatedRun(seed, defect, true);
                String name = defect + "-" + seed + ".json";
                JepsenExport.write(
                        run.histories(),
                        invariant -> invariant.equals(SimulatedRun.MEMO)
                                ? Files.newOutputStream(exported.resolve(name))
                                : OutputStream.nullOutputStream());
                if (!WrittenHistory.check(run.histories()).get(2).stories().isEmpty()) {
                    rejected.add(name + " Illegal");
                } else if (defect == Defect.NONE) {
                    correct.add(name + " Ok");
                }
            }
        }

        List<String> judged = new Command(go, "run", ".", exported.toString())
                .in(Product.CHECKOUT.resolve("testbed/system-tests/src/test/resources/porcupine"))
                .within(Duration.ofMinutes(10))
                .run()
                .assertExit(0)
                .console()
                .lines()
                .toList();

        System.out.println("We reject " + rejected.size() + ", and Porcupine "
                + judged.stream().filter(line -> line.endsWith(" Illegal")).count());
        assertThat(rejected).hasSizeGreaterThan(SEEDS).isSubsetOf(judged);
        assertThat(correct).hasSize(SEEDS).isSubsetOf(judged);
    }
}
