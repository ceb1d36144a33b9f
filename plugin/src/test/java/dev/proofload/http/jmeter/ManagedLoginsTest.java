package dev.proofload.http.jmeter;

import static dev.proofload.http.jmeter.HttpScopeTest.passes;
import static dev.proofload.http.jmeter.HttpScopeTest.request;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.apache.commons.codec.digest.DigestUtils.md5Hex;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.testing.RawServer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.protocol.http.control.AuthManager;
import org.apache.jmeter.protocol.http.control.AuthManager.Mechanism;
import org.junit.jupiter.api.Test;

class ManagedLoginsTest {
    @Test
    void basicIsSentUnaskedOnlyToItsAddressAndNotAgainWhenRefused() throws Exception {
        try (RawServer server = RawServer.answering(challenge("Basic realm=\"shop\""))) {
            passes(plan(users(
                    logins(server.url("/in").toString(), "", Mechanism.BASIC),
                    request(server.url("/in/page").toString(), "expectStatus=401"),
                    request(server.url("/out").toString(), "expectStatus=401"))));

            assertThat(sentLogins(server)).containsExactly("Basic YW5uOm1hZGUtdXA=", null);
        }
    }

    @Test
    void aDigestChallengeIsAnswered() throws Exception {
        String right = md5Hex(md5Hex("ann:shop:made-up") + ":abc:" + md5Hex("GET:/page?x=1"));
        try (RawServer server = new RawServer(peer -> {
            while (true) {
                peer.write(
                        peer.readHead().contains(right)
                                ? RawServer.OK
                                : challenge("Digest realm=\"shop\", nonce=\"abc\""));
            }
        })) {
            passes(plan(users(
                    logins(server.url("/").toString(), "", Mechanism.DIGEST),
                    request(server.url("/page?x=1").toString()))));

            assertThat(sentLogins(server)).hasSize(2).first().isNull();
        }
    }

    @Test
    void ntlmsThreeMessagesShareAConnection() throws Exception {
        ByteBuffer second = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
        second.put("NTLMSSP\0".getBytes(StandardCharsets.US_ASCII)).putInt(2);
        second.putLong(32L << 32).putInt(0x201).putLong(4711);
        try (RawServer server = new RawServer(peer -> {
            for (String reply : List.of(
                    challenge("NTLM"),
                    challenge("NTLM " + Base64.getEncoder().encodeToString(second.array())),
                    RawServer.OK)) {
                peer.readHead();
                peer.write(reply);
            }
        })) {
            String url = server.url("/").toString();

            passes(plan(users(logins(url, "office", Mechanism.BASIC), request(url))));

            byte[] third = Base64.getDecoder().decode(sentLogins(server).get(2).substring("NTLM ".length()));
            assertThat(new String(third, UTF_16LE)).contains("OFFICE", "ann");
            assertThat(server.connections()).isOne();
        }
    }

    private static String challenge(String text) {
        return "HTTP/1.1 401 Unauthorized\r\nWWW-Authenticate: " + text + "\r\nContent-Length: 2\r\n\r\nno";
    }

    private static List<String> sentLogins(RawServer server) {
        return server.requests().stream()
                .map(head -> StringUtils.substringBetween(head, "Authorization: ", "\r\n"))
                .toList();
    }

    private static AuthManager logins(String url, String domain, Mechanism mechanism) {
        AuthManager manager = element(new AuthManager(), "Logins");
        manager.set(-1, url, "ann", "made-up", domain, "", mechanism);
        return manager;
    }
}
