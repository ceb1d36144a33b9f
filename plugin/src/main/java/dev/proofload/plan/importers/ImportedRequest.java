package dev.proofload.plan.importers;

import dev.proofload.har.NameValue;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A request as it was recorded or typed. Its headers give the body's type. */
public record ImportedRequest(String method, URI url, List<NameValue> headers, ImportedBody body) {
    private static final Set<String> METHODS = Set.of("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS");

    /** Why no step can send it. */
    public Optional<String> obstacle() {
        if (!METHODS.contains(method)) {
            return Optional.of("a step cannot send the method " + method);
        }
        return method.matches("HEAD|OPTIONS") && !body.equals(ImportedBody.NONE)
                ? Optional.of("a step cannot send a body with " + method)
                : Optional.empty();
    }

    /** Such as {@code https://shop.test}, without a user or a usual port. */
    public static String originOf(URI url) {
        String origin = url.getScheme() + "://"
                + Objects.toString(url.getRawAuthority(), "").replaceFirst(".*@", "");
        return origin.toLowerCase(Locale.ROOT).replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2");
    }

    public List<SentValue> values() {
        List<SentValue> values = new ArrayList<>();
        new RequestKeys(this, value -> {
                    values.add(value);
                    return new WrittenText(value.value());
                })
                .write("");
        return values;
    }
}
