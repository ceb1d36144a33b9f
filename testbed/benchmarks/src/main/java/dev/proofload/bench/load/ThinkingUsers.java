package dev.proofload.bench.load;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.node;
import static dev.proofload.testing.Plans.pause;

import dev.proofload.bench.SampleCounter;
import dev.proofload.bench.Scale;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.ThreadGroup;

/**
 * {@code ours|stock USERS URL}: prints the kilobytes that users add who have made a request and now think. The heap is
 * touched at the start, so memory is the resident size beyond the heap, plus what is live in the heap.
 */
public final class ThinkingUsers {
    static final String RESULT = "kilobytes added: ";

    private static final int RAMP_SECONDS = Scale.of(15);

    private ThinkingUsers() {}

    public static void main(String[] arguments) throws Exception {
        boolean ours = arguments[0].equals("ours");
        long one = kilobytes(ours, 1, arguments[2]);
        kilobytes(ours, Integer.parseInt(arguments[1]), arguments[2], many -> {
            System.out.println(RESULT + (many - one));
            Runtime.getRuntime().halt(0);
        });
    }

    private static long kilobytes(boolean ours, int users, String url) throws Exception {
        AtomicLong result = new AtomicLong();
        kilobytes(ours, users, url, result::set);
        return result.get();
    }

    private static void kilobytes(boolean ours, int users, String url, LongConsumer result) throws Exception {
        SampleCounter counter = new SampleCounter();
        Function<String, TestElement> request =
                name -> ours ? Plans.element(new HttpRequestSampler(), name, "url=" + url) : get(name, url);
        Object[] loop = {request.apply("Page"), node(request.apply("Next"), pause(3_600_000))};
        ThreadGroup stock = new ThreadGroup();
        stock.setRampUp(RAMP_SECONDS);
        Engine.run(
                ours
                        ? Plans.plan(Plans.users(loop), counter)
                        : Plans.planWithoutVerdict(Plans.stockGroup(stock, users, 1, loop), counter),
                engine -> {
                    counter.awaitSuccesses(users, Duration.ofMinutes(2));
                    result.accept(inUse());
                    engine.stopTest(true);
                },
                "threadCount=" + users,
                "rampUpPeriod=" + RAMP_SECONDS,
                "timeout=120000",
                "virtualThreads=true");
    }

    private static long inUse() {
        ManagementFactory.getMemoryMXBean().gc();
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        try {
            String resident =
                    StringUtils.substringBetween(Files.readString(Path.of("/proc/self/status")), "VmRSS:", "kB");
            return Long.parseLong(resident.strip()) - (heap.getCommitted() - heap.getUsed()) / 1024;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
