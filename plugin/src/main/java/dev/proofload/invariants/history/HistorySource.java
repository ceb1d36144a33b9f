package dev.proofload.invariants.history;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One engine's history, which can be read any number of times and is the same each time. */
public interface HistorySource {
    /** Its name in a run's folder. */
    String FILE = "history.jsonl";

    HistoryReader open() throws IOException;

    /** The files as they stand now, each without a last line that a kill cut short. */
    static List<HistorySource> of(List<Path> files) throws IOException {
        List<HistorySource> sources = new ArrayList<>();
        for (Path file : files) {
            long length = HistoryReader.wholeLength(file);
            sources.add(() -> HistoryReader.of(file, length));
        }
        return sources;
    }
}
