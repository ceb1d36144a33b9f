package dev.proofload.importing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.results.intervals.Aggregate;
import dev.proofload.testing.Runs;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.StringUtils;

class RowCausesTest {
    /** Writes random nests of transactions as JMeter does, and counts the failures that no limit covers. */
    private static final class Writer {
        final Random random;
        final boolean parent;
        final List<String> limits = new ArrayList<>();
        long clock = Runs.START + 1;
        int labels;
        long unexcused;

        Writer(Random random, boolean parent) {
            this.random = random;
            this.parent = parent;
        }

        /** Returns how many failed steps it is to a transaction around it. */
        int write(List<String> rows, String thread, int depth, boolean covered) {
            String label = "L" + labels++;
            boolean limited = random.nextInt(4) == 0;
            if (limited) {
                limits.add(label + ": errors <= 100%");
            }
            long start = clock;
            if (depth == 0 || random.nextInt(3) == 0) {
                boolean failed = random.nextBoolean();
                unexcused += failed && !covered && !limited ? 1 : 0;
                clock += 2 + random.nextInt(9);
                rows.add(StringUtils.joinWith(
                        ",", start, clock - start, label, failed ? 500 : 200, "", thread, !failed, 0));
                return failed ? 1 : 0;
            }
            List<String> steps = new ArrayList<>();
            int failed = 0;
            int count = 1 + random.nextInt(3);
            long idle = random.nextInt(3) * 50L;
            clock += idle;
            for (int step = 0; step < count; step++) {
                failed += write(steps, thread, depth - 1, covered || limited);
            }
            String message =
                    "\"Number of samples in transaction : " + count + ", number of failing samples : " + failed + '"';
            String code = failed == 0 ? "200" : parent ? "500" : "";
            steps.add(
                    parent ? 0 : steps.size(),
                    StringUtils.joinWith(
                            ",", start, clock - start - idle, label, code, message, thread, failed == 0, idle));
            rows.addAll(steps);
            return parent ? Math.min(1, failed) : failed;
        }
    }

    @Property(seed = "71", tries = 100)
    void theErrorsLeftAreThoseWithNoLimitOnThemOrOnATransactionAroundThem(@ForAll long seed, @ForAll boolean parent)
            throws IOException {
        Random random = new Random(seed);
        Writer writer = new Writer(random, parent);
        List<List<String>> threads = new ArrayList<>(List.of(new ArrayList<>(), new ArrayList<>()));
        for (int loop = 0; loop < 8; loop++) {
            writer.write(threads.get(loop % 2), "Users 1-" + loop % 2, 3, false);
        }
        List<String> lines = new ArrayList<>(
                List.of("timeStamp,elapsed,label,responseCode,responseMessage,threadName,success,IdleTime"));
        while (!threads.isEmpty()) {
            lines.add(threads.get(random.nextInt(threads.size())).remove(0));
            threads.removeIf(List::isEmpty);
        }
        Path file = Files.write(Files.createTempFile("nests", ".jtl"), lines);

        Aggregate aggregate = new Aggregate();
        Summary summary =
                Judge.judge(StoredResults.of(file).read(aggregate::add).withLimits(writer.limits), aggregate);
        Files.delete(file);

        assertThat(summary.limits().get(writer.limits.size()).measured()).isEqualTo((double) writer.unexcused);
        assertThat(summary.findings()).noneMatch(finding -> finding.code().equals("transaction-failed"));
    }
}
