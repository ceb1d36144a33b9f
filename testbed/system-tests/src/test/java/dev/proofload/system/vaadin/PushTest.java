package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.client.Connector;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.results.Finding;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Transport.Purpose;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Push in each transport, through a reverse proxy that sees the connections. */
class PushTest {
    private static final Connector TRUSTING = new Connector(ClientSettings.DEFAULT.withTls(new TlsSettings(
            Optional.of(ReverseProxy.certificate()), "", false, Optional.empty(), Optional.empty(), "")));

    private Gallery gallery;
    private ReverseProxy proxy;
    private GalleryUser ann;

    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @BeforeEach
    void startProxy() throws Exception {
        gallery = Gallery.shared(build());
        proxy = new ReverseProxy(gallery.port());
    }

    @AfterEach
    void stop() {
        ann.close();
        proxy.close();
    }

    @ParameterizedTest
    @CsvSource({"websocket, websocket, false", "websocket-xhr, websocket, true", "long-polling, long-polling, true"})
    void pushedChangeEndsAWaitAndIsAnswered(String push, String onTheWire, boolean requestsOverHttp) {
        logIn(push);
        ann.transport.sent.clear();
        String remark = "é😀".repeat(5000);
        ann.run("type | Remark | " + remark);
        for (int job = 1; job <= 3; job++) {
            ann.run("click | Start job \n wait-for-text | #status | Job " + job + " is done");
        }
        assertThat(ann.journal())
                .containsExactly("remark=" + remark, "job=1", "shown=1", "job=2", "shown=2", "job=3", "shown=3");
        assertThat(proxy.pushRequests()).containsOnly(onTheWire);
        assertThat(ann.transport.sent.stream().anyMatch(sent -> sent.purpose() == Purpose.UIDL))
                .isEqualTo(requestsOverHttp);
        ann.run("click | Files \n upload || a.txt 1KB \n expect-text || Received a.txt \n reload \n log-out");
        assertThat(ann.user.route()).isEqualTo("login");
        await().until(() -> proxy.openPushConnections() == 0);
    }

    @Test
    void withoutPushTheChangeComesOnlyWithTheNextReply() {
        logIn("off");
        ann.run("click | Start job");
        assertThatThrownBy(() -> ann.user.perform(Duration.ofSeconds(1), new Step(Action.WAIT_FOR_TEXT, "", "is done")))
                .hasMessageContaining("neither push nor polls");
        await().pollInSameThread()
                .ignoreException(VaadinFailure.class)
                .untilAsserted(() -> ann.run("type | Remark | hello \n expect-text || is done"));
        assertThat(proxy.pushRequests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"websocket", "websocket-xhr"})
    void pushesThatRaceWithRepliesAreAppliedInOrder(String push) {
        logIn(push);
        ann.run("type | Milliseconds | 0 \n" + "click | Start job \n".repeat(30) + "wait-for-text || is done");
        await().pollInSameThread().untilAsserted(() -> {
            ann.run("expect | #status");
            assertThat(ann.journal())
                    .filteredOn(line -> line.startsWith("shown"))
                    .hasSize(30);
        });
        assertThat(ann.transport.sent)
                .noneMatch(sent -> String.valueOf(sent.body()).contains("resynchronize"));
    }

    /**
     * The server loses about one racing message in a hundred between two polls, so not every answer is required. Only a
     * later message shows the gap that resynchronising mends, so the user goes on typing until the last job is shown.
     */
    @Test
    void polledPushesThatRaceWithRepliesAreAppliedOnceEach() {
        logIn("long-polling");
        ann.run("type | Milliseconds | 0 \n" + "click | Start job \n".repeat(30));
        AtomicInteger remarks = new AtomicInteger();
        await().pollInSameThread()
                .ignoreException(VaadinFailure.class)
                .untilAsserted(
                        () -> ann.run("type | Remark | " + remarks.incrementAndGet() + " \n expect-text || is done"));

        assertThat(ann.journal()).filteredOn(line -> line.startsWith("job")).hasSize(30);
        assertThat(ann.journal())
                .filteredOn(line -> line.startsWith("shown"))
                .hasSizeGreaterThan(15)
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"websocket", "websocket-xhr", "long-polling"})
    void lostConnectionIsMadeAgainAndClosedAtTheEnd(String push) {
        logIn(push);
        ann.run("type | Milliseconds | 1500 \n click | Start job");
        await().until(() -> proxy.openPushConnections() == 1);
        proxy.cutPushConnections();
        ann.run("wait-for-text || Job 1 is done");
        assertThat(ann.journal()).containsExactly("job=1", "shown=1");
        await().until(() -> proxy.openPushConnections() == 1);
        ann.close();
        await().until(() -> proxy.openPushConnections() == 0);
    }

    @Test
    void refusedWebSocketFallsBackToLongPollingAndIsAFinding() {
        proxy.refuseWebSockets();
        logIn("websocket");
        ann.run("click | Start job \n wait-for-text || is done");
        assertThat(ann.user.findings()).extracting(Finding::code).containsExactly("vaadin-push-fallback");
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "websocket"})
    void messageThatNeverComesBringsTheWholeTreeAgain(String push) {
        logIn(push);
        ann.run(
                "type | Remark | kept \n click | Lose a message \n expect-value | Remark | kept \n type | Remark | after");
        assertThat(ann.journal()).containsExactly("remark=kept", "remark=after");
        assertThat(ann.user.findings()).isEmpty();
        assertThat(gallery.log()).contains("Resynchronizing UI by client's request");
    }

    @Test
    void gridWorksAfterAResynchronisation() {
        logIn("off");
        ann.run("""
                click | Grid
                scroll-to || 200
                click | Lose a message
                click | row "Person 199" >> Visit
                click | row "Person 3" >> Greet
                """);
        assertThat(ann.journal()).containsExactly("visit=Person 199", "greet=Person 3");
        assertThat(ann.transport.sent)
                .filteredOn(sent -> String.valueOf(sent.body()).contains("resynchronize"))
                .hasSize(1);
    }

    @Test
    void usersOnWebSocketsShareAFewThreads() {
        ann = new GalleryUser(gallery, Gallery.newAccount("websocket"), "push");
        int before = Thread.activeCount();
        List<GalleryUser> users = IntStream.range(0, 30)
                .mapToObj(n -> new GalleryUser(
                        gallery, Gallery.newAccount(n % 2 == 0 ? "websocket" : "websocket-xhr"), "push"))
                .toList();
        users.forEach(user -> user.run("click | Start job"));
        users.forEach(user -> user.run("wait-for-text || is done"));
        assertThat(Thread.activeCount() - before).isLessThan(10);
        users.forEach(GalleryUser::close);
    }

    private void logIn(String push) {
        ann = new GalleryUser(gallery, Gallery.newAccount(push), proxy.address(), TRUSTING);
        ann.run("open || push \n log-in");
    }
}
