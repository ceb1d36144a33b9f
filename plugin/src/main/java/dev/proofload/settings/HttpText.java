package dev.proofload.settings;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strict readers of a URL and of headers, as people type them. */
public final class HttpText {
    private static final String A_URL = "a URL such as http://shop.test:8080/path";
    private static final Pattern URL_PARTS = Pattern.compile("(?i)(https?://[^/?#]+)([^#]*)(#.*)?");
    /** What a browser escapes by itself. */
    private static final Pattern UNSAFE = Pattern.compile("[ \"<>\\[\\]\\\\^`{|}]|%(?!\\p{XDigit}{2})");
    /** A line break is awkward to type in a shell, so a written \n before a header's name is one too. */
    private static final Pattern BETWEEN_HEADERS = Pattern.compile("\\R|\\\\n(?= *[\\w-]+:)");

    private static final Pattern HEADER = Pattern.compile("([\\w!#$%&'*+.^`|~-]+) *:(.*)");
    /** JMeter's HTTP client would send any other character as a question mark. */
    private static final Pattern SENDABLE = Pattern.compile("[\\t\\x20-\\x7e\\xa0-\\xff]*");

    public record Header(String name, String value) {
        @Override
        public String toString() {
            return name + ": " + value;
        }
    }

    private HttpText() {}

    public static URL url(String text) {
        Matcher parts = URL_PARTS.matcher(text.strip());
        if (!parts.matches()) {
            throw Parsers.unexpected(text, A_URL);
        }
        if (parts.group(1).contains("@")) {
            throw new BadInputException("the URL holds a user name. Give an Authorization header instead.");
        }
        String rest = UNSAFE.matcher(parts.group(2))
                .replaceAll(unsafe -> String.format(
                        Locale.ROOT, "%%%02X", (int) unsafe.group().charAt(0)));
        try {
            URL url = new URI(new URI(parts.group(1) + rest).toASCIIString()).toURL();
            if (url.getHost().isEmpty()
                    || url.getHost().matches("[^\\[]*%.*")
                    || url.getPort() == 0
                    || url.getPort() > 65_535) {
                throw Parsers.unexpected(text, A_URL);
            }
            return url;
        } catch (URISyntaxException | MalformedURLException e) {
            throw Parsers.unexpected(text, A_URL);
        }
    }

    /** A message gives a bad header's place and not its value, which may be a secret. */
    public static List<Header> headers(String text) {
        List<String> lines = BETWEEN_HEADERS
                .splitAsStream(text)
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        return lines.stream()
                .map(line -> {
                    Matcher header = HEADER.matcher(line);
                    if (!header.matches()) {
                        throw new BadInputException("header " + (lines.indexOf(line) + 1)
                                + " is not written as Name: value. Put each on a line of its own.");
                    }
                    return header(header.group(1), header.group(2));
                })
                .toList();
    }

    public static Header header(String name, String value) {
        if (!SENDABLE.matcher(value).matches()) {
            throw new BadInputException("the header " + name + " has a character outside"
                    + " ISO-8859-1, which cannot be sent. Encode the value as the server expects, such as %E2%82%AC.");
        }
        return new Header(name, value.strip());
    }
}
