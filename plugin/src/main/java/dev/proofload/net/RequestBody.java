package dev.proofload.net;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jetbrains.annotations.Nullable;

/** What a request sends. Immutable, so any number of users can send it any number of times. */
public final class RequestBody {
    public static final long UNKNOWN_LENGTH = -1;
    public static final RequestBody NONE = of(new byte[0]);

    private final long length;
    private final List<Source> parts;
    private final byte @Nullable [] bytes;

    /** Gives the same bytes from their start each time. The client closes the stream. */
    public interface Source {
        InputStream open() throws IOException;
    }

    private RequestBody(long length, List<Source> parts, byte @Nullable [] bytes) {
        this.length = length;
        this.parts = parts;
        this.bytes = bytes;
    }

    /** The array is not copied. */
    public static RequestBody of(byte[] bytes) {
        return new RequestBody(bytes.length, List.of(() -> new ByteArrayInputStream(bytes)), bytes);
    }

    /** In UTF-8. */
    public static RequestBody of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Read while it is sent, so it may be larger than the heap. */
    public static RequestBody ofFile(Path file) throws IOException {
        return streamed(Files.size(file), () -> Files.newInputStream(file));
    }

    /** With {@link #UNKNOWN_LENGTH} it is sent in chunks. */
    public static RequestBody streamed(long length, Source source) {
        return new RequestBody(length, List.of(source), null);
    }

    /** One after another, as the parts of a multipart form are. */
    public static RequestBody joined(List<RequestBody> bodies) {
        boolean known = bodies.stream().allMatch(body -> body.length >= 0);
        return new RequestBody(
                known ? bodies.stream().mapToLong(RequestBody::length).sum() : UNKNOWN_LENGTH,
                bodies.stream().flatMap(body -> body.parts.stream()).toList(),
                null);
    }

    public long length() {
        return length;
    }

    /** Null unless it was made from bytes or text. */
    public byte @Nullable [] bytes() {
        return bytes;
    }

    public List<Source> parts() {
        return parts;
    }
}
