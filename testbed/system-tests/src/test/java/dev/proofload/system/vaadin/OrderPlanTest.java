package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.cli.demo.RunningDemo;
import dev.proofload.testing.Engine;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderPlanTest {
    private final RunningDemo demo = Bookstore.changed();

    @AfterEach
    void heal() throws Exception {
        Bookstore.heal(demo);
    }

    @Test
    void planPassesUnchangedAfterAButtonAndAFieldAreAddedToTheViews() throws Exception {
        JsonNode summary = Bookstore.run("order-creation", demo, "threadCount=2", "loops=2", "thinkScale=0.02")
                .assertExit(0)
                .summary();
        assertThat(summary.at("/labels/Save order/ok/count").asInt()).isEqualTo(4);
    }

    /** Each fault strikes once, in the second of three loops. */
    @ParameterizedTest
    @CsvSource({
        "save-throws,    2, Save order",
        "save-lost,      2, Save order",
        "line-dropped,   5, Add order line",
        "wrong-customer, 2, Choose customer",
        "list-throws,    3, Open order list"
    })
    void oneFaultIsOneErrorInItsOwnTransaction(String fault, int every, String transaction) throws Exception {
        Bookstore.plant(demo, fault, every);
        Engine.Outcome run = Bookstore.run("order-creation", demo, "loops=3").assertExit(1);
        JsonNode summary = run.summary();
        assertThat(summary.at("/total/errors").asInt()).isEqualTo(1);
        assertThat(summary.at("/labels/" + transaction + "/errors").asInt()).isEqualTo(1);
        assertThat(summary.at("/labels/Log in/ok/count").asInt()).isEqualTo(3);
        assertThat(summary.at("/labels/Log out/count").asInt()).isEqualTo(2);
    }
}
