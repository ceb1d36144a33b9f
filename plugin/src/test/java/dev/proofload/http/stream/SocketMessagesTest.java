package dev.proofload.http.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.Secrets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SocketMessagesTest {
    @Test
    void theOldestUnreadMessagesMakeRoom() throws InterruptedException {
        SocketMessages messages = new SocketMessages(new Meters(new Secrets()));

        Stream.of("a", "b", "c").forEach(letter -> messages.onText(letter.repeat(SocketMessages.MOST_BYTES / 3)));

        assertThat(messages.dropped()).isEqualTo(1);
        assertThat(messages.take(System.nanoTime()).body()[0]).isEqualTo((byte) 'b');
    }
}
