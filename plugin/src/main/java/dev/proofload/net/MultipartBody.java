package dev.proofload.net;

import java.net.URLConnection;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** Builds {@code multipart/form-data} as a browser does. Files are not copied. For one thread. */
public final class MultipartBody {
    private static final String BREAK = "\r\n";

    /** Random, so that no content holds it. */
    private final String boundary = "proofload" + random() + random();

    private final List<RequestBody> pieces = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder shown = new StringBuilder();

    public static String typeOf(String fileName) {
        return Objects.toString(URLConnection.guessContentTypeFromName(fileName), "application/octet-stream");
    }

    public MultipartBody field(String name, String value) {
        write(head(name) + BREAK + BREAK + value + BREAK);
        return this;
    }

    public MultipartBody file(String name, String fileName, String type, RequestBody content) {
        write(head(name) + "; filename=" + quoted(fileName) + BREAK
                + Headers.of("Content-Type", type).appendTo(new StringBuilder(), BREAK) + BREAK);
        pieces.add(RequestBody.of(text.toString()));
        pieces.add(content);
        text.setLength(0);
        shown.append('<').append(content.length()).append(" bytes>");
        write(BREAK);
        return this;
    }

    public String contentType() {
        return "multipart/form-data; boundary=" + boundary;
    }

    public RequestBody body() {
        List<RequestBody> all = new ArrayList<>(pieces);
        all.add(RequestBody.of(text + end()));
        return all.size() == 1 ? all.get(0) : RequestBody.joined(all);
    }

    /** The body, with each file's size in place of its content. */
    @Override
    public String toString() {
        return shown + end();
    }

    private void write(String more) {
        text.append(more);
        shown.append(more);
    }

    private String head(String name) {
        return "--" + boundary + BREAK + "Content-Disposition: form-data; name=" + quoted(name);
    }

    private String end() {
        return "--" + boundary + "--" + BREAK;
    }

    /** Browsers leave a backslash as it is, but one at the end would hide the closing quote from most servers. */
    private static String quoted(String name) {
        return '"'
                + name.replace("\\", "\\\\")
                        .replace("\"", "%22")
                        .replace("\r", "%0D")
                        .replace("\n", "%0A")
                + '"';
    }

    private static String random() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
