package dev.proofload.monitor.log;

import dev.proofload.settings.Encoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows a file by its name: through growth, through being renamed and made anew, and through being emptied. */
final class LogFile implements LogSource {
    private static final int MARK = 256;

    private final Path path;
    private final Encoding encoding;
    private final LogTally tally;
    private volatile FileChannel file;
    private @Nullable Object identity;
    private @Nullable LogLines lines;
    private long position;

    /** The last bytes that were read. A file that has others in their place was written anew. */
    private byte[] mark = {};

    LogFile(Path path, Encoding encoding, LogTally tally) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new IOException("there is no file " + path.toAbsolutePath()
                    + ". To read a command's output, write command: before it");
        }
        this.path = path;
        this.encoding = encoding;
        this.tally = tally;
        this.file = FileChannel.open(path);
        this.identity = identity();
    }

    @Override
    public void start() throws IOException {
        byte[] head = read(file, 0, MARK);
        LogLines trial = new LogLines(encoding, head, line -> {});
        trial.add(head, head.length);
        trial.end();
        moveTo(file.size());
    }

    @Override
    public boolean poll() throws IOException {
        if (!hasMark(file)) {
            restart();
        }
        boolean grew = readOn();
        try (FileChannel named = FileChannel.open(path)) {
            Object now = identity();
            // Windows gives files no identity.
            if (now == null ? !hasMark(named) : !Objects.equals(now, identity)) {
                readOn();
                file.close();
                file = FileChannel.open(path);
                identity = now;
                restart();
                return readOn() || grew;
            }
        } catch (NoSuchFileException beingRotated) {
            return grew;
        }
        return grew;
    }

    @Override
    public void finish() throws IOException {
        if (lines != null) {
            lines.end();
        }
        if (!Files.exists(path)) {
            throw new IOException("the file is gone");
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private boolean readOn() throws IOException {
        long start = position;
        long end = file.size();
        while (position < Math.min(end, file.size())) {
            byte[] more = read(file, position, LogLines.CHUNK);
            if (lines == null) {
                lines = new LogLines(encoding, read(file, 0, MARK), tally::line);
            }
            lines.add(more, more.length);
            moveTo(position + more.length);
        }
        return position > start;
    }

    private void restart() throws IOException {
        if (lines != null) {
            lines.end();
        }
        lines = null;
        moveTo(0);
    }

    private void moveTo(long place) throws IOException {
        position = place;
        mark = read(file, Math.max(0, place - MARK), (int) Math.min(place, MARK));
    }

    private boolean hasMark(FileChannel channel) throws IOException {
        return channel.size() >= position && Arrays.equals(mark, read(channel, position - mark.length, mark.length));
    }

    private @Nullable Object identity() throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }

    private static byte[] read(FileChannel channel, long from, int most) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(most);
        int length = channel.read(bytes, from);
        return Arrays.copyOf(bytes.array(), Math.max(0, length));
    }
}
