package dev.proofload.cli.convert;

import dev.proofload.har.Har;
import dev.proofload.har.HarEntry;
import dev.proofload.har.Recording;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Expressions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file to convert, or standard input. It can be read any number of times, even if it is a pipe. For one thread. */
final class ConvertInput implements AutoCloseable {
    private static final int HEAD = 64 << 10;

    private final Path given;
    private final Path file;
    private final Encoding encoding;
    private @Nullable Recording recording;

    ConvertInput(Path given, Encoding encoding) {
        this.given = given;
        this.encoding = encoding;
        file = !isStandardInput() && Files.isRegularFile(given) ? given : copy();
    }

    /** A name for each input's journey, no two alike. */
    static List<String> journeyNames(List<ConvertInput> inputs) {
        List<String> names = new ArrayList<>();
        for (ConvertInput input : inputs) {
            String name = input.isStandardInput()
                    ? "journey"
                    : Expressions.defused(FilenameUtils.getBaseName(input.given.toString()));
            names.add(names.contains(name) ? name + " " + (names.size() + 1) : name);
        }
        return names;
    }

    /** For messages. */
    String name() {
        return isStandardInput() ? "Standard input" : given.toString();
    }

    /** The file itself, or a private copy of what came through a pipe. */
    Path file() {
        return file;
    }

    /** The first 64K characters. */
    String head() {
        return text(HEAD);
    }

    /** At most so many characters. */
    String text(int most) {
        try (InputStream bytes = Files.newInputStream(file);
                Reader reader = encoding.open(name(), bytes, true)) {
            char[] text = new char[(int) Math.min(most, Files.size(file))];
            return new String(text, 0, IOUtils.read(reader, text));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The file as a HAR, read once. It is closed with this input. */
    Recording recording() {
        if (recording == null) {
            recording = readHar(null);
        }
        return recording;
    }

    /** The file as a HAR with all that it holds. The bodies can be read until this input is closed. */
    List<HarEntry> entries() {
        close();
        List<HarEntry> entries = new ArrayList<>();
        recording = readHar(entries::add);
        return entries;
    }

    private Recording readHar(@Nullable Consumer<HarEntry> whole) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return Har.read(name(), bytes, encoding, whole);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private boolean isStandardInput() {
        return given.toString().equals("-");
    }

    private Path copy() {
        try (InputStream in = isStandardInput() ? System.in : Files.newInputStream(given)) {
            Path copy = Files.createTempFile("proofload-input", null);
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return copy;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private BadInputException unreadable(IOException cause) {
        String why = isStandardInput() || Files.exists(given) ? cause.getMessage() : "there is no such file";
        return new BadInputException("Cannot read " + name() + ": " + why + ".", cause);
    }

    @Override
    public void close() {
        if (recording != null) {
            recording.close();
        }
    }
}
