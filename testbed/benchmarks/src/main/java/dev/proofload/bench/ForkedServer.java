package dev.proofload.bench;

import dev.proofload.system.harness.Forked;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableFunction;

/** A server in a process of its own, so that its CPU and memory are not counted. */
public final class ForkedServer implements AutoCloseable {
    private static final String BEFORE_URL = "Serving ";
    private static final String AFTER_URL = " now";

    private final Forked process;

    /** The class's {@code main} must end in {@link #serve}. */
    public ForkedServer(Class<?> main, String... arguments) {
        process = Jvm.fork(Jvm.current(), List.of(), main, arguments).start();
        process.awaitConsole(AFTER_URL);
    }

    /** Takes one figure, given the server's URL. */
    public static List<Figure> measure(Class<?> main, FailableFunction<String, Figure, Exception> figure)
            throws Exception {
        try (ForkedServer server = new ForkedServer(main)) {
            return List.of(figure.apply(server.url()));
        }
    }

    /** Tells the benchmark the URL, and waits to be ended. */
    public static void serve(String url) throws InterruptedException {
        System.out.println(BEFORE_URL + url + AFTER_URL);
        TimeUnit.SECONDS.sleep(Benchmark.LONGEST.toSeconds());
    }

    public String url() {
        return StringUtils.substringBetween(process.console(), BEFORE_URL, AFTER_URL);
    }

    @Override
    public void close() {
        process.close();
    }
}
