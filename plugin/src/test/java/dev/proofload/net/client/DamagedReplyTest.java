package dev.proofload.net.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.HttpProtocol;
import dev.proofload.net.NetFailure;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.WebRequest;
import dev.proofload.testing.RawServer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DamagedReplyTest {
    private static final List<byte[]> REPLIES = List.of(
            "HTTP/1.1 200 OK\r\nKeep-Alive: timeout=5\r\nContent-Length: 2\r\n\r\nok"
                    .getBytes(StandardCharsets.US_ASCII),
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\nA: b\r\n\r\n"
                    .getBytes(StandardCharsets.US_ASCII),
            HexFormat.of()
                    .parseHex("000006040000000000000100000100" + "00000a01040000000188" + "4001610162" + "be" + "5c0132"
                            + "0000020001000000016f6b"));

    @Property(tries = 300, seed = "16")
    void aReplyWithAWrongByteIsReadOrFailsAsTheServersFault(
            @ForAll @IntRange(max = 2) int which, @ForAll @IntRange(max = 500) int place, @ForAll byte wrong)
            throws Exception {
        byte[] reply = REPLIES.get(which).clone();
        reply[place % reply.length] = wrong;
        ClientSettings settings =
                ClientSettings.DEFAULT.withProtocol(which == 2 ? HttpProtocol.HTTP_2 : HttpProtocol.HTTP_1_1);
        try (RawServer server = new RawServer(peer -> {
                    peer.readHead();
                    peer.write(reply);
                    peer.socket().shutdownOutput();
                    peer.hang();
                });
                WebClient client = new Connector(settings).newClient()) {
            assertThat(client.send(WebRequest.get(server.url("/")), WebClientTest.LONG)
                            .status())
                    .isBetween(200, 999);
        } catch (NetFailure e) {
            assertThat(e.kind()).as(e.toString()).isIn(Kind.PROTOCOL, Kind.CONNECTION_RESET);
        }
    }
}
