package dev.proofload.invariants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.invariants.check.HistoryCheck;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.invariants.history.JepsenExport;
import dev.proofload.testing.WrittenHistory;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DamagedHistoryTest {
    private static final int PLACES = 10_000;

    /** Puts lines or words of the stored history in the place of others. */
    @Property(tries = 1500, seed = "1")
    void aHistoryIsCheckedAndExportedOrElseRefusedWithItsLine(
            @ForAll boolean byLine, @ForAll @Size(min = 2, max = 6) List<@IntRange(max = PLACES) Integer> places)
            throws IOException {
        String text = Files.readString(Path.of("src/test/resources/history-1/history.jsonl"));
        List<String> pieces = new ArrayList<>(List.of(text.split(byLine ? "(?<=\n)" : "(?<=[,:\\[{])|(?=[,:\\]}])")));
        for (int at = 1; at < places.size(); at += 2) {
            pieces.set(places.get(at - 1) % pieces.size(), pieces.get(places.get(at) % pieces.size()));
        }
        List<HistorySource> history =
                List.of(WrittenHistory.source(String.join("", pieces).getBytes(StandardCharsets.UTF_8)));

        try {
            assertThat(HistoryCheck.check(history, Long.MAX_VALUE, (figure, write) -> {}))
                    .allSatisfy(checked -> assertThat(checked.stories())
                            .noneMatch(story -> story.text().isEmpty()));
            JepsenExport.write(history, invariant -> OutputStream.nullOutputStream());
        } catch (IOException refused) {
            assertThat(refused).hasMessageMatching("(?s)history, line \\d+: .+");
        }
    }
}
