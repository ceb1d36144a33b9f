package dev.proofload.http.stream;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads server-sent events by the rules of the HTML standard, and gives each as soon as it is whole. For one thread. */
public final class EventReader {
    static final int MOST_BYTES = 16 << 20;

    private final InputStream stream;
    private final byte[] buffer = new byte[2048];
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private int position;
    private int limit;
    private boolean afterReturn;
    private boolean atStart = true;
    private String lastId = "";

    /** Its id is the latest that it or an earlier event gave. */
    public record Event(String type, String data, String id) {}

    public EventReader(InputStream stream) {
        this.stream = stream;
    }

    /** Null at the end of the stream, where an unfinished event is dropped. One that is too long is a {@link ProtocolException}. */
    public @Nullable Event next() throws IOException {
        StringBuilder data = new StringBuilder();
        String type = "";
        for (String text = line(0); text != null; text = line(data.length())) {
            if (text.isEmpty() && !data.isEmpty()) {
                return new Event(type.isEmpty() ? "message" : type, data.substring(0, data.length() - 1), lastId);
            }
            String name = StringUtils.substringBefore(text, ":");
            String value = StringUtils.removeStart(StringUtils.substringAfter(text, ":"), " ");
            if (text.isEmpty() || name.equals("event")) {
                type = value;
            } else if (name.equals("data")) {
                data.append(value).append('\n');
            } else if (name.equals("id") && value.indexOf('\0') < 0) {
                lastId = value;
            }
        }
        return null;
    }

    /** A line ends at a CR without waiting for the LF that may follow. */
    private @Nullable String line(int held) throws IOException {
        line.reset();
        while (limit >= 0) {
            if (position == limit) {
                position = 0;
                limit = stream.read(buffer);
                continue;
            }
            byte next = buffer[position++];
            boolean restOfBreak = afterReturn && next == '\n';
            afterReturn = next == '\r';
            if (next != '\r' && next != '\n') {
                line.write(next);
            } else if (!restOfBreak) {
                String text = line.toString(StandardCharsets.UTF_8);
                boolean first = atStart;
                atStart = false;
                return first ? StringUtils.removeStart(text, "\uFEFF") : text;
            }
            if (held + line.size() > MOST_BYTES) {
                throw new ProtocolException("An event is longer than the limit of 16 MB.");
            }
        }
        return null;
    }
}
