package dev.proofload.monitor;

import dev.proofload.run.ReplyHead;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads a target's monitoring URLs, within a time and a size. Safe for any thread.
 *
 * @param authorization the header's value, or empty
 */
public record Fetcher(String authorization) {
    private static final int MOST_MEGABYTES = 32;

    public static URI url(String text) {
        if (text.matches("(?s)[^/]*//[^/]*@.*")) {
            throw new BadInputException(
                    "found a URL with a user's name in it. Give the header as monitorAuthorization, which is masked.");
        }
        String expected = "a URL such as http://shop:8080/metrics";
        try {
            URI url = new URI(text);
            boolean web = StringUtils.equalsAnyIgnoreCase(url.getScheme(), "http", "https");
            if (!web || url.getAuthority() == null || url.getPort() > 65_535) {
                throw Parsers.unexpected(text, expected);
            }
            return url;
        } catch (URISyntaxException e) {
            throw Parsers.unexpected(text, expected);
        }
    }

    static String header(String text) {
        if (!StringUtils.isAsciiPrintable(text.strip())) {
            throw new BadInputException("expected one line of ASCII, such as Bearer TOKEN.");
        }
        return text.strip();
    }

    /** A redirect is a failure: it usually leads to a login page, and must not take the header elsewhere. */
    public byte[] get(URI url, Duration timeout) throws IOException {
        long deadline = System.nanoTime() + timeout.toNanos();
        HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) timeout.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        connection.setRequestProperty("Accept", "text/plain;version=0.0.4,*/*;q=0.1");
        if (!authorization.isEmpty()) {
            connection.setRequestProperty("Authorization", authorization);
        }
        int status = ReplyHead.await(connection);
        if (status != HttpURLConnection.HTTP_OK) {
            connection.disconnect();
            throw new IOException("status " + status);
        }
        try (InputStream in = connection.getInputStream()) {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            byte[] buffer = new byte[16_384];
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                body.write(buffer, 0, read);
                if (body.size() > MOST_MEGABYTES << 20) {
                    throw new IOException("an answer of more than " + MOST_MEGABYTES + " MB");
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new SocketTimeoutException("Read timed out");
                }
            }
            return body.toByteArray();
        }
    }

    public static String why(Exception failure) {
        return failure.getClass() == IOException.class ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
