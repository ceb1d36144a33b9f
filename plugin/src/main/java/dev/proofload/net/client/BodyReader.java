package dev.proofload.net.client;

import dev.proofload.net.RequestBody;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import org.apache.commons.io.IOUtils;
import org.jetbrains.annotations.Nullable;

/** Reads a request's body for sending, and holds it to its length. */
final class BodyReader implements Closeable {
    private final Iterator<RequestBody.Source> parts;
    private final long length;
    private @Nullable InputStream part;
    private long count;

    /** A fault on our side, which must not pass for the server's. */
    static final class Unreadable extends IOException {
        private static final long serialVersionUID = 1L;

        Unreadable(IOException cause) {
            super("The request's body could not be read: " + cause, cause);
        }
    }

    BodyReader(RequestBody body) {
        parts = body.parts().iterator();
        length = body.length();
    }

    /** Fills the room unless the body ends first. */
    int read(byte[] into, int offset, int room) throws Unreadable {
        try {
            int filled = 0;
            while (filled < room && (part != null || parts.hasNext())) {
                InputStream open = part == null ? parts.next().open() : part;
                part = open;
                filled += open.readNBytes(into, offset + filled, room - filled);
                if (filled < room) {
                    close();
                }
            }
            count += filled;
            if (length >= 0 && (count > length || (filled < room && count < length))) {
                throw new IOException("it does not have the " + length + " bytes that it had at first");
            }
            return filled;
        } catch (IOException e) {
            throw new Unreadable(e);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(part);
        part = null;
    }
}
