package dev.proofload.vaadin.recording.gestures;

import dev.proofload.har.RecordedRequest;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Takes an uploaded file out of its recorded request. Browsers often leave it out, or garble bytes that are not text. */
final class UploadedFile {
    private UploadedFile() {}

    /** Empty unless the recorded body is whole, which its Content-Length tells. */
    static Optional<ByteBuffer> of(RecordedRequest upload) {
        return body(upload).flatMap(body -> {
            if (!upload.header("content-type").startsWith("multipart/")) {
                return Optional.of(ByteBuffer.wrap(body));
            }
            String bytes = new String(body, StandardCharsets.ISO_8859_1);
            String boundary = "\r\n" + StringUtils.substringBefore(bytes, "\r\n");
            int headers = bytes.indexOf("filename=\"");
            int start = bytes.indexOf("\r\n\r\n", headers) + 4;
            int end = bytes.indexOf(boundary, start);
            return headers < 0 || start < headers || end < 0
                    ? Optional.empty()
                    : Optional.of(ByteBuffer.wrap(body, start, end - start).slice());
        });
    }

    /** A HAR's writer gives the body as text, as a character for each byte, or in Base64. */
    private static Optional<byte[]> body(RecordedRequest upload) {
        String text = upload.sentText();
        long length = NumberUtils.toLong(upload.header("content-length"), -1);
        if (text.contains("\uFFFD")) {
            return Optional.empty();
        }
        if (text.length() == length && text.chars().allMatch(character -> character < 256)) {
            return Optional.of(text.getBytes(StandardCharsets.ISO_8859_1));
        }
        boolean base64 = text.length() == (length + 2) / 3 * 4 && text.matches("[A-Za-z0-9+/]++={0,2}");
        return Optional.of(base64 ? Base64.getDecoder().decode(text) : text.getBytes(StandardCharsets.UTF_8))
                .filter(bytes -> bytes.length == length);
    }
}
