package dev.proofload.run.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.proofload.grpc.GrpcWarmStart;
import dev.proofload.mqtt.client.MqttWarmStart;
import dev.proofload.net.client.HttpWarmStart;
import dev.proofload.net.tls.TlsWarmStart;
import dev.proofload.results.RunInfo;
import dev.proofload.run.Run;
import dev.proofload.settings.Secrets;
import dev.proofload.vaadin.VaadinWarmStart;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WarmStartTest {
    /** In a run, an exercise that fails is only logged. */
    @Test
    void eachClientsExerciseGetsItsAnswers() {
        assertThatNoException().isThrownBy(GrpcWarmStart::run);
        assertThatNoException().isThrownBy(HttpWarmStart::run);
        assertThatNoException().isThrownBy(HttpWarmStart::http2);
        assertThatNoException().isThrownBy(HttpWarmStart::webSocket);
        assertThatNoException().isThrownBy(MqttWarmStart::run);
        assertThatNoException().isThrownBy(TlsWarmStart::run);
        assertThatNoException().isThrownBy(VaadinWarmStart::run);
    }

    @Test
    void aClientIsExercisedOnceBeforeTheLoadThoughAnotherFails() {
        Run run = Run.start(
                new RunInfo("", "", 0, false, "", "", List.of(), Map.of(), Map.of()), new Secrets(), () -> {});
        AtomicInteger done = new AtomicInteger();
        WarmStart warmStart = WarmStart.of(run);

        warmStart.add("broken", () -> {
            throw new IOException("planted");
        });
        warmStart.add("early", done::incrementAndGet);
        warmStart.add("early", done::incrementAndGet);
        warmStart.await();
        assertThat(done).hasValue(1);

        warmStart.add("after the verdict listener", done::incrementAndGet);
        assertThat(done).hasValue(2);
        run.recorder().close();
    }
}
