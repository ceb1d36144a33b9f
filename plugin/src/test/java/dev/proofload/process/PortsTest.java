package dev.proofload.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PortsTest {
    @Test
    void aPortThatWasHandedOutCanBeBoundByItsNumberAndIsGivenToNobodyElse() throws IOException {
        List<Integer> handedOut = Stream.generate(Ports::free).limit(50).toList();

        for (int attempt = 0; attempt < 3000; attempt++) {
            try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                assertThat(handedOut).doesNotContain(other.getLocalPort());
            }
        }
        assertThat(handedOut).allMatch(Ports::isFree);
    }
}
