package dev.proofload.har;

import dev.proofload.net.Urls;
import dev.proofload.settings.BadInputException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * An entry with all that its HAR tells, credentials included, which {@link RecordedRequest} leaves out. Times are
 * milliseconds since the epoch.
 *
 * @param number its place in the file, from 1
 * @param fields those of a form, which some writers give in place of its text
 * @param received gives empty text for a body that is missing, or is no page or data
 */
public record HarEntry(
        int number,
        long start,
        long end,
        String method,
        URI url,
        List<NameValue> headers,
        Supplier<String> sent,
        List<NameValue> fields,
        int status,
        String type,
        List<NameValue> replyHeaders,
        Supplier<String> received) {
    private static final Pattern DATA = Pattern.compile("(?i)^$|json|html|(?<!svg\\+)xml\\b|text/plain");

    static boolean isData(String type) {
        return DATA.matcher(type).find();
    }

    public String header(String name) {
        return NameValue.first(headers, name);
    }

    /** The reply's type in lower case, without its parameters. */
    public String mediaType() {
        return StringUtils.substringBefore(type, ";").strip().toLowerCase(Locale.ROOT);
    }

    /** Where the reply's {@code Location} leads. */
    public Optional<URI> location() {
        try {
            return NameValue.all(replyHeaders, "Location").stream()
                    .findFirst()
                    .map(location -> Urls.resolve(url, StringUtils.substringBefore(location, "#")));
        } catch (BadInputException notAnAddress) {
            return Optional.empty();
        }
    }

    public boolean isRedirect() {
        return status / 100 == 3 && status != 304 && location().isPresent();
    }

    /** The cookies that the reply set. Firefox joins their headers with line breaks. */
    public List<NameValue> cookiesSet() {
        return NameValue.all(replyHeaders, "Set-Cookie").stream()
                .flatMap(String::lines)
                .flatMap(line -> NameValue.cookies(StringUtils.substringBefore(line, ";")).stream())
                .toList();
    }

    public List<NameValue> cookiesSent() {
        return NameValue.cookies(String.join(";", NameValue.all(headers, "Cookie")));
    }
}
