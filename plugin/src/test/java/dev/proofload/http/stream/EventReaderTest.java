package dev.proofload.http.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EventReaderTest {
    /** The stream gives at most this many bytes at a time. */
    private static List<EventReader.Event> read(String text, int piece) throws IOException {
        EventReader reader = new EventReader(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, piece));
            }
        });
        List<EventReader.Event> events = new ArrayList<>();
        for (EventReader.Event event = reader.next(); event != null; event = reader.next()) {
            events.add(event);
        }
        return events;
    }

    @Property(tries = 200, seed = "1")
    void whatWasWrittenIsReadHoweverLinesEndAndBytesArrive(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String end = List.of("\n", "\r", "\r\n").get(random.nextInt(3));
        List<String> words = List.of("", " ", ":", "data: x", "é€😀", "\uFEFF", "{\"a\": 1}");
        StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
        List<EventReader.Event> written = new ArrayList<>();
        String id = "";
        for (int number = random.nextInt(8); number > 0; number--) {
            List<String> lines = random.ints(1 + random.nextInt(3), 0, words.size())
                    .mapToObj(words::get)
                    .toList();
            lines.forEach(line -> text.append("data: " + line + end + (random.nextBoolean() ? ": note" + end : "")));
            String type = random.nextBoolean() ? "message" : "tick";
            text.append(type.equals("tick") ? "event:tick" + end : "retry: 5" + end);
            if (random.nextBoolean()) {
                id = "n" + number;
                text.append("id: " + id + end);
            }
            text.append(end.repeat(1 + random.nextInt(2)));
            written.add(new EventReader.Event(type, String.join("\n", lines), id));
        }

        assertThat(read(text + "data: unfinished" + end, 1 + random.nextInt(9))).isEqualTo(written);
    }

    @Test
    void aTypeWithoutDataIsForgottenAndABareNameHasAnEmptyValue() throws IOException {
        assertThat(read("event: lost\nid: 1\n\nid: a\0\nData: no\ndata\n\n", 99))
                .containsExactly(new EventReader.Event("message", "", "1"));
    }

    @Test
    void anEventWithoutAnEndIsGivenUp() {
        assertThatThrownBy(() -> read(("data: " + "x".repeat(1 << 20) + "\n").repeat(17), 2048))
                .hasMessageContaining("16 MB");
    }
}
