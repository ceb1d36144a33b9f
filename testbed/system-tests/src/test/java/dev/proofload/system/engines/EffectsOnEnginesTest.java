package dev.proofload.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Finished;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("release")
class EffectsOnEnginesTest extends TwoEngines {
    private static final String PLAN = """
            proofload: 1
            parameters: {url: '%s'}
            invariants:
              - {name: stock, kind: counter, keys: bolts, settle: 50ms, read: {url: '${url}stock'}}
              - {name: values, kind: unique}
            setUp:
              - post: ${url}seed
            steps:
              - post: ${url}buy
                retry: {twice: 0%%}
                effects:
                  - {invariant: stock, add: -1}
                  - {invariant: values, claim: '${writeValue}'}
            tearDown:
              - post: ${url}seed
            """;

    @Test
    void keysAreReadOnceBetweenAllEnginesSetUpsAndTearDowns(@TempDir Path folder) throws IOException {
        AtomicInteger stock = new AtomicInteger();
        AtomicInteger purchases = new AtomicInteger();
        List<Integer> read = new CopyOnWriteArrayList<>();
        try (WebServer store = new WebServer()) {
            store.page("/seed", 200, exchange -> Integer.toString(stock.getAndSet(1000)));
            store.page(
                    "/buy",
                    200,
                    exchange -> Integer.toString(stock.addAndGet(purchases.incrementAndGet() == 7 ? 0 : -1)));
            String url = store.page("/stock", 200, exchange -> {
                read.add(stock.get());
                return stock.toString();
            });
            Path plan =
                    Files.writeString(folder.resolve("plan.yaml"), PLAN.formatted(StringUtils.removeEnd(url, "stock")));

            Finished run = run(plan.toString(), "threadCount=4", "loops=25", "rampUpPeriod=0")
                    .run()
                    .assertExit(1);

            assertThat(read).containsExactly(1000, 901, 901);
            assertThat(Stream.of("stock/acknowledged", "stock/off", "values/checked", "values/duplicateClaims")
                            .map(figure ->
                                    run.summary().at("/invariants/" + figure).asInt()))
                    .containsExactly(100, 1, 100, 0);
        }
    }
}
