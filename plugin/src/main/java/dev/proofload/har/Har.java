package dev.proofload.har;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.proofload.net.Urls;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.vaadin.protocol.Replies;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Streams a HAR file. The bodies of scripts, pictures, downloads and uploads are passed over without being held. */
public final class Har {
    private static final int MAX_SENT = 10 << 20;

    /** Chrome times frames in seconds and Playwright in milliseconds; no date since 1973 is this small in the latter. */
    private static final double SECONDS_BELOW = 1e11;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(1000) // Chrome's initiator stacks nest deeply.
                    .maxStringLength(Replies.MAX_BYTES)
                    .build())
            .build();

    /** Some writers leave the colon out of the offset. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXXXX][XX][X]")
            .toFormatter(Locale.ROOT);

    private final JsonParser json;
    private final Recording recording;
    private final @Nullable Consumer<HarEntry> whole;
    private int entries;
    private boolean hasEntries;

    private interface Members {
        void read(String name) throws IOException;
    }

    private static final class Entry {
        final Map<String, String> headers = new HashMap<>();
        final List<RecordedRequest.Frame> frames = new ArrayList<>();
        final List<NameValue> allHeaders = new ArrayList<>();
        final List<NameValue> fields = new ArrayList<>();
        final List<NameValue> replyHeaders = new ArrayList<>();
        String started = "";
        double millis;
        String method = "GET";
        String url = "";

        @Nullable
        Supplier<String> sent;

        int status;
        String type = "";

        @Nullable
        String received;

        boolean base64;
    }

    private Har(JsonParser json, Recording recording, @Nullable Consumer<HarEntry> whole) {
        this.whole = whole;
        this.json = json;
        this.recording = recording;
    }

    /** Throws {@link BadInputException} for a file that is not a whole HAR. */
    public static Recording read(Path file, Encoding encoding) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in, encoding);
        } catch (IOException e) {
            throw new BadInputException(
                    "Cannot read " + file + ": " + (Files.exists(file) ? e.getMessage() : "there is no such file")
                            + ".",
                    e);
        }
    }

    public static Recording read(String name, InputStream in, Encoding encoding) throws IOException {
        return read(name, in, encoding, null);
    }

    /** With {@code whole}, every entry goes there in full, and the recording only holds their bodies. */
    public static Recording read(String name, InputStream in, Encoding encoding, @Nullable Consumer<HarEntry> whole)
            throws IOException {
        Recording recording = new Recording(name);
        try (JsonParser json = JSON.createParser(encoding.open(name, in, true))) {
            new Har(json, recording, whole).readFile();
            return recording;
        } catch (IOException | RuntimeException e) {
            recording.close();
            throw e;
        }
    }

    private void readFile() throws IOException {
        try {
            json.nextToken();
            object(name -> {
                if (name.equals("log")) {
                    object(this::logMember);
                }
            });
        } catch (StreamConstraintsException e) {
            throw refusal("is past a limit in entry " + entries + ": "
                    + e.getOriginalMessage().replaceFirst(", from `.*`", ""));
        } catch (JsonProcessingException e) {
            boolean cut = e instanceof JsonEOFException
                    || String.valueOf(e.getMessage()).contains("end-of-input");
            // The parser's own message would quote the file, which holds passwords.
            String where = " at line " + json.currentLocation().getLineNr() + ", column "
                    + json.currentLocation().getColumnNr();
            if (cut && hasEntries) {
                throw refusal(
                        "is cut off in entry " + entries + ". Save it again, and wait until the browser has finished");
            }
            throw refusal(
                    hasEntries
                            ? "is damaged in entry " + entries + ": it is not JSON" + where
                            : "is not a HAR file: it is not whole JSON" + where + ". Unpack an archive first");
        }
        if (!hasEntries) {
            throw refusal("is not a HAR file: it has no log.entries");
        }
    }

    private void logMember(String name) throws IOException {
        if (name.equals("entries") && json.isExpectedStartArrayToken()) {
            hasEntries = true;
            while (json.nextToken() != JsonToken.END_ARRAY) {
                entries++;
                Entry entry = new Entry();
                object(member -> entryMember(entry, member));
                add(entry);
            }
        }
    }

    private void entryMember(Entry entry, String name) throws IOException {
        switch (name) {
            case "startedDateTime" -> entry.started = json.getText();
            case "time" -> entry.millis = Math.max(0, json.getValueAsDouble());
            case "request" -> object(member -> requestMember(entry, member));
            case "response" ->
                object(member -> {
                    if (member.equals("status")) {
                        entry.status = json.getValueAsInt();
                    } else if (member.equals("headers") && whole != null) {
                        rows(header -> entry.replyHeaders.add(pair(header)));
                    } else if (member.equals("content")) {
                        object(part -> contentMember(entry, part));
                    }
                });
            case "_webSocketMessages" ->
                rows(frame -> {
                    double time = NumberUtils.toDouble(frame.get("time"));
                    entry.frames.add(new RecordedRequest.Frame(
                            "send".equals(frame.get("type")),
                            (long) (time < SECONDS_BELOW ? time * 1000 : time),
                            recording.keep(frame.getOrDefault("data", ""))));
                });
            default -> {}
        }
    }

    private void requestMember(Entry entry, String name) throws IOException {
        switch (name) {
            case "method" -> entry.method = json.getText();
            case "url" -> entry.url = json.getText();
            case "headers" ->
                rows(row -> {
                    NameValue header = pair(row);
                    recording.keepHeader(entry.headers, header.name(), header.value());
                    entry.allHeaders.add(header);
                });
            case "postData" ->
                object(member -> {
                    if (member.equals("text") && NumberUtils.toLong(entry.headers.get("content-length")) <= MAX_SENT) {
                        entry.sent = recording.keep(json.getValueAsString(""));
                    } else if (member.equals("params") && whole != null) {
                        rows(field -> entry.fields.add(pair(field)));
                    }
                });
            default -> {}
        }
    }

    private void contentMember(Entry entry, String name) throws IOException {
        switch (name) {
            case "mimeType" -> entry.type = json.getValueAsString("");
            case "encoding" -> entry.base64 = json.getText().equals("base64");
            case "text" -> {
                // The request comes first in every known writer's entries, but JSON does not promise it.
                if (entry.url.isEmpty()
                        || (whole != null
                                ? HarEntry.isData(entry.type)
                                : RecordedRequest.isReplyRead(entry.url, entry.type))) {
                    entry.received = json.getValueAsString();
                }
            }
            default -> {}
        }
    }

    private void add(Entry entry) {
        if (!entry.url.matches("(?s)(http|ws)s?://[^/].*")) {
            return; // Inline data, and the browser's own extensions.
        }
        URI url = urlOf(entry);
        try {
            if (url.getRawAuthority() == null || (whole == null && RecordedRequest.isStatic(url, entry.type))) {
                return;
            }
            long start = OffsetDateTime.parse(entry.started.replace(' ', 'T'), TIME)
                    .toInstant()
                    .toEpochMilli();
            String received = entry.received != null && entry.base64
                    ? new String(Base64.getMimeDecoder().decode(entry.received), StandardCharsets.UTF_8)
                    : entry.received;
            if (whole != null) {
                whole.accept(inFull(entry, url, start, Objects.toString(received, "")));
                return;
            }
            recording.add(new RecordedRequest(
                    entries,
                    start,
                    start + (int) entry.millis,
                    entry.method,
                    url,
                    Map.copyOf(entry.headers),
                    entry.sent,
                    entry.status,
                    entry.type,
                    StringUtils.isEmpty(received) ? null : recording.keep(received),
                    List.copyOf(entry.frames)));
        } catch (DateTimeParseException | ArithmeticException e) {
            throw refusal("has no readable startedDateTime in entry " + entries);
        } catch (IllegalArgumentException e) {
            throw refusal("has a body that is not Base64 in entry " + entries);
        }
    }

    private HarEntry inFull(Entry entry, URI url, long start, String received) {
        return new HarEntry(
                entries,
                start,
                start + (int) entry.millis,
                entry.method.toUpperCase(Locale.ROOT),
                URI.create(StringUtils.substringBefore(url.toString(), "#")),
                entry.allHeaders,
                Objects.requireNonNullElse(entry.sent, () -> ""),
                entry.fields,
                entry.status,
                StringUtils.defaultIfEmpty(NameValue.first(entry.replyHeaders, "Content-Type"), entry.type),
                entry.replyHeaders,
                recording.keep(received));
    }

    private static NameValue pair(Map<String, String> row) {
        return new NameValue(row.getOrDefault("name", ""), row.getOrDefault("value", ""));
    }

    private URI urlOf(Entry entry) {
        try {
            return Urls.resolve(URI.create("http://localhost/"), entry.url);
        } catch (BadInputException e) {
            throw refusal("has no readable URL in entry " + entries);
        }
    }

    /** Calls {@code members} with the parser on each value, and skips whatever it leaves unread. */
    private void object(Members members) throws IOException {
        if (!json.isExpectedStartObjectToken()) {
            json.skipChildren();
            return;
        }
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            members.read(name);
            json.skipChildren();
        }
    }

    /** An array of flat objects. */
    private void rows(Consumer<Map<String, String>> each) throws IOException {
        if (json.isExpectedStartArrayToken()) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                Map<String, String> row = new HashMap<>();
                object(name -> row.put(name, json.getValueAsString("")));
                each.accept(row);
            }
        }
    }

    private BadInputException refusal(String problem) {
        return new BadInputException(recording.name() + " " + problem + ".");
    }
}
