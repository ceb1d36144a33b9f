package dev.proofload.faults;

import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.RunContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The commands' output, with secrets masked, in the run's folder. A command writes to a temporary file that has no name, and
 * that a server which it has started may go on writing to. What comes after the command's end is added when the run ends.
 * Safe for any thread.
 */
public final class FaultLog implements AutoCloseable {
    public static final String FILE = "faults.log";

    private static final int MOST_BYTES = 1 << 20;
    private static final int MOST_FOLLOWED = 50;
    private static final int LONGEST_EXCERPT = 300;

    private final Path file;
    private final RunContext run;
    private final Deque<Entry> followed = new ArrayDeque<>();

    public FaultLog(Path folder, RunContext run) {
        this.file = folder.resolve(FILE);
        this.run = run;
    }

    /** One command's part of the log. Closing it ends the command's own output. */
    final class Entry implements AutoCloseable {
        private final String title;
        private InputStream output = InputStream.nullInputStream();

        private Entry(String title) {
            this.title = title;
        }

        void begin(String command) {
            append(title + ": " + command, "");
        }

        Process start(ProcessBuilder shell) throws IOException {
            Path temporary = Files.createTempFile("proofload-fault-", ".log");
            try {
                output.close();
                output = Files.newInputStream(temporary);
                return shell.redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(temporary.toFile()))
                        .start();
            } finally {
                // Windows keeps a file that is open.
                if (!FileUtils.deleteQuietly(temporary.toFile())) {
                    temporary.toFile().deleteOnExit();
                }
            }
        }

        /** Returns the last line of the output. */
        String end(String how) throws IOException {
            String text = unread();
            append(title + " " + how, text);
            return run.secrets().excerpt(text.strip().lines().reduce("", (earlier, later) -> later), LONGEST_EXCERPT);
        }

        @Override
        public void close() {
            follow(this);
        }

        private void finish() {
            try (InputStream closed = output) {
                String text = closed.available() > 0 ? unread() : "";
                if (!text.isEmpty()) {
                    append(title + " left something running, which wrote", text);
                }
            } catch (IOException e) {
                run.report(RunFolder.cannotWrite(file, e));
            }
        }

        private String unread() throws IOException {
            String text = new String(output.readNBytes(MOST_BYTES), StandardCharsets.UTF_8);
            long more = output.skip(output.available());
            // Half a line may end in half a secret.
            return more == 0
                    ? text
                    : text.substring(0, text.lastIndexOf('\n') + 1) + "(The rest, beyond 1 MB, is left out.)\n";
        }
    }

    Entry entry(String title) {
        return new Entry(title);
    }

    @Override
    public synchronized void close() {
        followed.forEach(Entry::finish);
        followed.clear();
    }

    private synchronized void follow(Entry entry) {
        followed.add(entry);
        if (followed.size() > MOST_FOLLOWED) {
            followed.remove().finish();
        }
    }

    /** A full disk must not keep a fault from being healed. */
    private synchronized void append(String heading, String output) {
        String text = Instant.ofEpochMilli(run.recorder().now()) + " " + heading + "\n"
                + (output.isEmpty() ? "" : StringUtils.appendIfMissing(output, "\n"));
        try {
            Files.writeString(file, run.secrets().mask(text), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            run.report(RunFolder.cannotWrite(file, e));
        }
    }
}
