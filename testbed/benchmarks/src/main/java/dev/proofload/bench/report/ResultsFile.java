package dev.proofload.bench.report;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Runs;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** A CSV results file, and the seconds that a whole command takes to report on it. Closing deletes it. */
final class ResultsFile implements AutoCloseable {
    private final Path file = Product.scratch("bench").resolve("results.jtl");

    ResultsFile(int rows) throws IOException {
        write(rows);
    }

    double report() {
        return seconds(Product.proofload("report", file.toString(), "--limit", "errors < 5%")
                .env("JAVA_OPTS", "-Xmx128m"));
    }

    double dashboard() {
        return seconds(Product.jmeter("-g", file.toString(), "-o", "dashboard").env("JVM_ARGS", "-Xmx1g"));
    }

    @Override
    public void close() throws IOException {
        Files.delete(file);
    }

    private static double seconds(Command command) {
        long start = System.nanoTime();
        command.run().assertExit(0);
        return (System.nanoTime() - start) / 1e9;
    }

    /** Ten labels and 100 users at 1,000 samples a second, with log-normal times and 1% errors. */
    private void write(int rows) throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("timeStamp,elapsed,label,responseCode,responseMessage,threadName,dataType,success,failureMessage,"
                    + "bytes,sentBytes,grpThreads,allThreads,URL,Latency,IdleTime,Connect\n");
            for (int row = 0; row < rows; row++) {
                long millis = Math.round(80 * Math.exp(0.6 * random.nextGaussian()));
                boolean ok = random.nextInt(100) > 0;
                out.write((Runs.START + row - millis) + "," + millis + ",Page " + row % 10
                        + (ok ? ",200,OK" : ",500,Error") + ",Users 1-" + (row % 100 + 1) + ",text," + ok
                        + ",,2048,180,100,100,http://shop.test/page," + millis + ",0,1\n");
            }
        }
    }
}
