package dev.proofload.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;

class HostAddressesTest {
    private final HostAddresses host = new HostAddresses(Endpoint.Address.parse("my_api:1"), 0);

    private static List<InetAddress> addresses(String... literals) {
        return Stream.of(literals)
                .map(Failable.asFunction(InetAddress::getByName))
                .toList();
    }

    @Test
    void eachTurnStartsAtTheNextAddressInWhateverOrderTheyAreFound() {
        assertThat(host.order(addresses("127.0.0.2", "127.0.0.3"), 0)).isEqualTo(addresses("127.0.0.2", "127.0.0.3"));
        assertThat(host.order(addresses("127.0.0.3", "127.0.0.2"), 1)).isEqualTo(addresses("127.0.0.3", "127.0.0.2"));
        assertThat(host.order(addresses("127.0.0.3", "127.0.0.2"), 2)).isEqualTo(addresses("127.0.0.2", "127.0.0.3"));
    }

    @Test
    void theOtherFamilyOnlyStandsIn() {
        List<InetAddress> both = addresses("127.0.0.1", "::1");

        assertThat(host.order(both, 1)).isEqualTo(both);
        host.connectedTo(both.get(1));
        assertThat(host.unused("the run")).isEmpty();
    }

    @Test
    void anAddressIsNamedUntilItGetsAConnection() {
        List<InetAddress> found = host.order(addresses("127.0.0.2", "127.0.0.3"), 0);

        host.connectedTo(found.get(0));
        assertThat(host.unused("the run").orElseThrow().message()).contains("no load to 127.0.0.3.");
        host.connectedTo(found.get(1));
        assertThat(host.unused("the run")).isEmpty();
    }
}
