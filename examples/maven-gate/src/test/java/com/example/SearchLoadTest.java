package com.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.net.httpserver.HttpServer;
import dev.proofload.junit.Plan;
import dev.proofload.junit.RunResult;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchLoadTest {
    private HttpServer shop;

    @Test
    void everySearchFindsResults() {
        RunResult result = Plan.of("src/test/jmeter/search.jmx")
                .parameter("url", "http://127.0.0.1:" + shop.getAddress().getPort() + "/search?q=book")
                .parameter("expect", "Results")
                .limit("Search: p95 < 2s")
                .run();

        result.assertPassed();
        assertEquals(100, result.label("Search").count());
    }

    /** Start your own application here. */
    @BeforeEach
    void startShop() throws IOException {
        shop = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        shop.createContext("/search", exchange -> {
            try (exchange) {
                byte[] page = "3 Results".getBytes(StandardCharsets.UTF_8);
                exchange.sendResponseHeaders(200, page.length);
                exchange.getResponseBody().write(page);
            }
        });
        shop.start();
    }

    @AfterEach
    void stopShop() {
        shop.stop(0);
    }
}
