package dev.proofload.vaadin.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class PushFramesTest {
    @Property(seed = "1", tries = 300)
    void payloadsSurviveAnyCuttingAndPadding(@ForAll @Size(max = 5) List<String> payloads, @ForAll long seed) {
        Random random = new Random(seed);
        String stream = payloads.stream()
                .map(payload ->
                        List.of("", "  \n", "X").get(random.nextInt(3)) + String.join("", PushFrames.cut(payload)))
                .collect(Collectors.joining());
        List<String> read = new ArrayList<>();
        PushFrames frames = new PushFrames();
        for (int from = 0; from < stream.length(); ) {
            int to = Math.min(stream.length(), from + 1 + random.nextInt(9));
            frames.read(stream.substring(from, to), read::add);
            from = to;
        }
        assertThat(read).isEqualTo(payloads);
    }

    @Property(seed = "2", tries = 20)
    void longMessageIsCutBetweenCharacters(@ForAll @IntRange(max = 9) int offset) {
        assertThat(PushFrames.cut("a".repeat(offset) + "😀".repeat(5000)))
                .hasSize(3)
                .allMatch(piece -> piece.length() <= 4095
                        && StandardCharsets.UTF_8.newEncoder().canEncode(piece));
    }
}
