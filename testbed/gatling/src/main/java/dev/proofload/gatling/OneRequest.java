package dev.proofload.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.core.CoreDsl.stopLoadGeneratorIf;
import static io.gatling.javaapi.core.CoreDsl.substring;
import static io.gatling.javaapi.http.HttpDsl.http;
import static io.gatling.javaapi.http.HttpDsl.status;

import io.gatling.javaapi.core.Session;
import io.gatling.javaapi.core.Simulation;
import java.time.Duration;

/** What {@code http-ramp} does: one GET a loop, with its status and text checked. A failure ends the run. */
public final class OneRequest extends Simulation {
    public OneRequest() {
        setUp(scenario("Users")
                        .forever()
                        .on(
                                http("Request")
                                        .get(System.getProperty("url"))
                                        .check(status().is(200), substring(System.getProperty("expect"))),
                                stopLoadGeneratorIf("A request failed", Session::isFailed))
                        .injectOpen(atOnceUsers(Integer.parseInt(System.getProperty("users")))))
                // Gatling's warm-up is a request to its maker's site.
                .protocols(http.disableWarmUp())
                .maxDuration(Duration.ofMinutes(5));
    }
}
