package dev.proofload.bench.atomicity;

import dev.proofload.bench.ForkedServer;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A coordinator and stores that keep nothing: each write's value is its id. */
public final class EchoStores {
    static final long FIRST_ID = 100_000_000_000_000L;

    private EchoStores() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (WebServer server = new WebServer()) {
            server.page("/look-up/", 200, exchange -> exchange.getRequestURI().getPath());
            server.page(
                    "/batch",
                    200,
                    exchange -> entries(
                            Stream.of(exchange.getRequestURI().getQuery().split(",", -1))));
            server.page(
                    "/listing",
                    200,
                    exchange -> entries(LongStream.range(
                                    0, Long.parseLong(exchange.getRequestURI().getQuery()))
                            .mapToObj(number -> Long.toString(FIRST_ID + number))));
            String write = server.page(
                    "/write",
                    200,
                    exchange -> "got " + exchange.getRequestBody().readAllBytes().length);
            ForkedServer.serve(StringUtils.removeEnd(write, "/write"));
        }
    }

    private static String entries(Stream<String> ids) {
        return ids.map(id -> "{\"id\":\"" + id + "\",\"value\":\"" + id + "\"}")
                .collect(Collectors.joining(",", "[", "]"));
    }
}
