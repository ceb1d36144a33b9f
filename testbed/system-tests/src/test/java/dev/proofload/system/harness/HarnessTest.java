package dev.proofload.system.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class HarnessTest {
    @Test
    void postgresServesUntilItIsClosed() throws SQLException {
        Postgres postgres = new Postgres();
        try (postgres;
                Connection connection = postgres.connect()) {
            assertThat(connection.isValid(5)).isTrue();
        }
        assertThatThrownBy(postgres::connect).isInstanceOf(SQLException.class);
    }

    @Test
    void sharedDemoIsStartedOnce() {
        assertThat(Demos.shared("calculator")).isSameAs(Demos.shared("calculator"));
        assertThat(Demos.parameters(Demos.shared("calculator"), "calculator"))
                .containsEntry("port", String.valueOf(Demos.shared("calculator").port("http")));
    }

    @Test
    void displayAcceptsClients() {
        try (Display display = new Display()) {
            assertThat(display.xdotool("getdisplaygeometry").console()).contains("1400 900");
        }
    }
}
