package dev.proofload.net.client;

import dev.proofload.concurrent.Spares;
import dev.proofload.net.Headers;
import dev.proofload.net.Origin;
import dev.proofload.net.ProxySettings;
import dev.proofload.net.RequestBody;
import dev.proofload.net.WebRequest;
import dev.proofload.net.socket.Wire;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.MalformedChunkCodingException;
import org.apache.hc.core5.http.MessageConstraintException;
import org.apache.hc.core5.http.ParseException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.ChunkedInputStream;
import org.apache.hc.core5.http.impl.io.SessionInputBufferImpl;
import org.apache.hc.core5.http.message.BasicLineParser;
import org.apache.hc.core5.http.message.StatusLine;
import org.apache.hc.core5.util.CharArrayBuffer;
import org.jetbrains.annotations.Nullable;

/** HTTP/1.1 on HttpCore's parsers. A small request is one write, and a small reply one read. */
final class Http1Connection extends PooledConnection {
    /** Small, since each user who waits for a reply holds one. A larger body is read past it. */
    private static final int BUFFER = 2048;

    /** Parsing the status line takes a seventh of the client's own time, and nearly always gives this. */
    private static final String USUAL_STATUS = "HTTP/1.1 200 OK";

    private static final StatusLine OK = new StatusLine(HttpVersion.HTTP_1_1, 200, "OK");
    private static final int PIECE = 16 << 10;
    private static final Http1Config TRAILERS = Http1Config.custom()
            .setMaxHeaderCount(32)
            .setMaxLineLength(MOST_HEADER_BYTES)
            .build();
    private static final Pattern IDLE_LIMIT = Pattern.compile("(?i)timeout *= *(\\d{1,6})\\b");

    /** How long before the idle limit that a server announces the connection is given up, to stay out of a race with it. */
    private static final long IDLE_MARGIN_MILLIS = 250;

    private static final Spares<Buffers> SPARE = new Spares<>();

    private final @Nullable Headers proxyLogin;
    private @Nullable Buffers borrowed;
    private int headerBytes;
    private boolean keepAlive;

    /** Of the body, or -1 when it comes in chunks or ends with the connection. */
    private long remaining;

    private @Nullable InputStream chunks;

    private record Buffers(SessionInputBufferImpl input, CharArrayBuffer line) {}

    /** @param proxy the one that reads the requests, and not one that only tunnels them */
    Http1Connection(Origin origin, Wire wire, @Nullable ProxySettings proxy) {
        super(origin, wire);
        proxyLogin = proxy == null ? null : proxy.login();
    }

    /** Asks the proxy for a tunnel to the origin. */
    Head connect() throws IOException {
        byte[] head = head("CONNECT", origin().toString(), Headers.of("Host", origin().toString()));
        wire().write(head, 0, head.length);
        return readHead(false);
    }

    @Override
    Head send(WebRequest request, Headers headers) throws IOException {
        String target = proxyLogin == null ? request.target() : "http://" + origin().authority() + request.target();
        IOException unsent = null;
        try {
            write(head(request.method(), target, headers), request.body());
            noteSentWhole();
        } catch (IOException e) {
            if (!mayHaveDelivered() || e instanceof BodyReader.Unreadable) {
                throw e;
            }
            unsent = e; // A server may refuse an upload and hang up, and its reply says why.
        }
        try {
            return frame(request, headers, readHead(headers.has("Upgrade")));
        } catch (IOException e) {
            throw unsent == null || hasAnswered() ? e : unsent;
        }
    }

    @Override
    int read(byte[] into, int offset, int length) throws IOException {
        if (chunks != null) {
            return readChunks(chunks, into, offset, length);
        }
        if (remaining <= 0) {
            return remaining == 0 ? -1 : input().read(into, offset, length, wire());
        }
        int read = input().read(into, offset, (int) Math.min(length, remaining), wire());
        if (read < 0) {
            throw new EOFException("The server closed the connection " + remaining + " bytes before the body's end");
        }
        remaining -= read;
        return read;
    }

    @Override
    boolean isAtEnd() {
        return remaining == 0;
    }

    @Override
    boolean isReusable() {
        return keepAlive && wasSentWhole() && !input().hasBufferedData();
    }

    @Override
    void trim() {
        SPARE.give(buffers());
        borrowed = null;
        chunks = null;
    }

    /** What came right behind the headers of an upgrade. */
    byte[] takeBuffered() throws IOException {
        byte[] early = new byte[input().length()];
        input().read(early, wire());
        return early;
    }

    private Buffers buffers() {
        if (borrowed == null) {
            Buffers spare = SPARE.take();
            borrowed = spare != null
                    ? spare
                    : new Buffers(new SessionInputBufferImpl(BUFFER, MOST_HEADER_BYTES), new CharArrayBuffer(128));
        }
        return borrowed;
    }

    private SessionInputBufferImpl input() {
        return buffers().input();
    }

    private int readChunks(InputStream body, byte[] into, int offset, int length) throws IOException {
        try {
            return body.read(into, offset, length);
        } catch (MalformedChunkCodingException e) {
            // HttpCore calls it malformed when the connection ends between a chunk and its line break.
            throw StringUtils.startsWith(e.getMessage(), "CRLF expected")
                    ? new EOFException("The server closed the connection before the body's end")
                    : e;
        }
    }

    private byte[] head(String method, String target, Headers headers) {
        StringBuilder text = new StringBuilder(256).append(method).append(' ').append(target);
        headers.appendTo(text.append(" HTTP/1.1\r\n"), "\r\n");
        if (proxyLogin != null) {
            proxyLogin.appendTo(text, "\r\n");
        }
        return text.append("\r\n").toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    private void write(byte[] head, RequestBody body) throws IOException {
        if (body.length() == 0) {
            writeFirst(head, head.length);
            return;
        }
        try (BodyReader source = new BodyReader(body)) {
            if (body.length() < 0) {
                writeFirst(head, head.length);
                writeChunks(source);
                return;
            }
            byte[] piece = Arrays.copyOf(head, head.length + (int) Math.min(body.length() + 1, PIECE));
            writeFirst(piece, head.length + source.read(piece, head.length, piece.length - head.length));
            for (int size; (size = source.read(piece, 0, piece.length)) > 0; ) {
                wire().write(piece, 0, size);
            }
        }
    }

    /** Whatever an idle connection has to read is the server's close, or a last reply that goes with it. */
    private void writeFirst(byte[] bytes, int length) throws IOException {
        if (needsLook() && wire().readNow(new byte[1], 0, 1) != 0) {
            throw new EOFException("The server had closed the connection");
        }
        noteSending();
        wire().write(bytes, 0, length);
    }

    /** The last chunk is empty. */
    private void writeChunks(BodyReader source) throws IOException {
        byte[] piece = new byte[PIECE];
        int size;
        do {
            size = source.read(piece, 0, piece.length);
            byte[] start = (Integer.toHexString(size) + "\r\n").getBytes(StandardCharsets.ISO_8859_1);
            byte[] chunk = Arrays.copyOf(start, start.length + size + 2);
            System.arraycopy(piece, 0, chunk, start.length, size);
            chunk[chunk.length - 2] = '\r';
            chunk[chunk.length - 1] = '\n';
            wire().write(chunk, 0, chunk.length);
        } while (size > 0);
    }

    /** Passes over interim replies, such as 100 and 103. */
    private Head readHead(boolean upgrading) throws IOException {
        if (input().fillBuffer(wire()) < 0) {
            throw new EOFException("The server closed the connection without a reply");
        }
        noteFirstByte();
        headerBytes = 0;
        while (true) {
            StatusLine status = readStatus();
            Headers headers = readHeaders();
            int code = status.getStatusCode();
            if (code >= 200 || (code == 101 && upgrading)) {
                String version = status.getProtocolVersion().getMinor() == 0 ? "HTTP/1.0" : "HTTP/1.1";
                return new Head(version, code, status.getReasonPhrase(), headers, -1);
            }
            if (code < 100 || code == 101) {
                throw new ProtocolException("its status is " + code);
            }
        }
    }

    private StatusLine readStatus() throws IOException {
        CharArrayBuffer line = readLine();
        while (line.isEmpty()) {
            line = readLine();
        }
        if (USUAL_STATUS.contentEquals(line)) {
            return OK;
        }
        try {
            return BasicLineParser.INSTANCE.parseStatusLine(line);
        } catch (ParseException | IllegalArgumentException e) {
            String start = StringUtils.abbreviate(line.toString(), 40).replaceAll("[^ -~]", "?");
            throw new ProtocolException("it starts with \"" + start + "\", which is not HTTP/1.1");
        }
    }

    private Headers readHeaders() throws IOException {
        List<String> lines = new ArrayList<>();
        for (CharArrayBuffer line = readLine(); !line.isEmpty(); line = readLine()) {
            String text = line.toString();
            int colon = text.indexOf(':');
            if (text.charAt(0) <= ' ' && !lines.isEmpty()) {
                lines.add(lines.remove(lines.size() - 1) + " " + text.trim());
            } else if (colon > 0) { // Browsers pass over a line that is no header.
                lines.add(
                        text.charAt(colon - 1) > ' '
                                ? text
                                : text.substring(0, colon).trim() + text.substring(colon));
            }
        }
        return Headers.received(lines);
    }

    private CharArrayBuffer readLine() throws IOException {
        CharArrayBuffer line = buffers().line();
        line.clear();
        try {
            if (input().readLine(line, wire()) < 0) {
                throw new EOFException("The server closed the connection before the end of the headers");
            }
        } catch (MessageConstraintException e) {
            throw headersTooLarge();
        }
        headerBytes += line.length() + 2;
        if (headerBytes > MOST_HEADER_BYTES) {
            throw headersTooLarge();
        }
        return line;
    }

    /** Works out where the body ends, and whether the connection outlasts it. */
    private Head frame(WebRequest request, Headers sent, Head head) throws ProtocolException {
        Headers headers = head.headers();
        chunks = null;
        if (!hasBody(request, head.status())) {
            remaining = 0;
        } else if (headers.lists("Transfer-Encoding", "chunked")) {
            remaining = -1;
            chunks = new ChunkedInputStream(input(), wire(), TRAILERS);
        } else {
            remaining = contentLength(headers);
        }
        keepAlive = (remaining >= 0 || chunks != null)
                && head.status() != 101
                && !sent.lists("Connection", "close")
                && (head.version().equals("HTTP/1.0")
                        ? headers.lists("Connection", "keep-alive")
                        : !headers.lists("Connection", "close"));
        String announced = isFirstUse() ? headers.first("Keep-Alive") : null;
        if (announced != null) {
            Matcher limit = IDLE_LIMIT.matcher(announced);
            if (limit.find()) {
                long millis = Math.max(Long.parseLong(limit.group(1)) * 1000 - IDLE_MARGIN_MILLIS, IDLE_MARGIN_MILLIS);
                limitIdleTime(millis * 1_000_000);
            }
        }
        return new Head(head.version(), head.status(), head.reason(), headers, remaining);
    }
}
