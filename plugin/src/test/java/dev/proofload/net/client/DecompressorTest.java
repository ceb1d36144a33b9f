package dev.proofload.net.client;

import static dev.proofload.net.client.WebClientTest.LONG;
import static dev.proofload.net.client.WebClientTest.SHORT;
import static dev.proofload.net.client.WebClientTest.failure;
import static dev.proofload.net.client.WebClientTest.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.WebRequest;
import dev.proofload.testing.RawServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DecompressorTest {
    private static final byte[] HELLO = "hello".getBytes(StandardCharsets.UTF_8);

    /** A Zstandard block of four bytes, which stands for 128 KB. */
    private static final String REPEATS = "02001078";

    private final WebClient client = new Connector(ClientSettings.DEFAULT).newClient();

    @AfterEach
    void close() {
        client.close();
    }

    private static byte[] packed(byte[] bytes, IOFunction<OutputStream, OutputStream> packer) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = packer.apply(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static RawServer serving(String encoding, byte[] body) throws IOException {
        String chunk =
                Integer.toHexString(body.length) + "\r\n" + new String(body, StandardCharsets.ISO_8859_1) + "\r\n";
        return RawServer.answering("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nContent-Encoding: " + encoding
                + "\r\n\r\n" + (body.length == 0 ? "" : chunk) + "0\r\n\r\n");
    }

    @Test
    void everyWayThatServersPackABodyIsUndoneAndTheConnectionLasts() throws Exception {
        byte[] gzip = packed(HELLO, GZIPOutputStream::new);
        for (Map.Entry<String, byte[]> body : List.of(
                Map.entry("GZIP", gzip),
                Map.entry("gzip", Bytes.concat(packed(new byte[0], GZIPOutputStream::new), gzip)),
                Map.entry("deflate", packed(HELLO, DeflaterOutputStream::new)),
                Map.entry("deflate", packed(HELLO, out -> new DeflaterOutputStream(out, new Deflater(6, true)))),
                Map.entry("gzip, deflate", packed(gzip, DeflaterOutputStream::new)),
                Map.entry("identity", HELLO),
                Map.entry("gzip", new byte[0]))) {
            try (RawServer server = serving(body.getKey(), body.getValue())) {
                for (int request = 0; request < 2; request++) {
                    assertThat(text(client.send(WebRequest.get(server.url("/")), LONG)))
                            .as(body.getKey())
                            .isEqualTo(body.getValue().length == 0 ? "" : "hello");
                }
                assertThat(server.connections()).isEqualTo(1);
            }
        }
    }

    @Test
    void aBombIsUnpackedOnlyAsFarAsItIsKeptOrUntilTheDeadline() throws Exception {
        byte[] bomb = HexFormat.of().parseHex("28b52ffd0038" + REPEATS.repeat(1_000_000) + "010000");
        try (RawServer server = serving("zstd", bomb)) {
            WebRequest request = WebRequest.get(server.url("/"));

            WebReply reply = client.open(request, LONG).read(3);

            assertThat(text(reply)).isEqualTo("xxx");
            assertThat(reply.isCut()).isTrue();
            failure(Kind.TIMEOUT, () -> IOUtils.consume(client.open(request, SHORT).stream()));
        }
    }

    @Test
    void aZstandardWindowThatWouldFillTheHeapIsRefusedInAnyFrame() throws Exception {
        String small = "28b52ffd2001" + "09000078";
        for (String header : List.of("28b52ffd00a0", small + "28b52ffd00a0", "28b52ffda000000040")) {
            try (RawServer server = serving("zstd", HexFormat.of().parseHex(header + REPEATS.repeat(10_000)))) {
                assertThat(failure(Kind.PROTOCOL, () -> client.send(WebRequest.get(server.url("/")), LONG)))
                        .hasMessageContaining("a window of more than 8 MB");
            }
        }
    }
}
