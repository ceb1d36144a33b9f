package dev.proofload.http.jmeter;

import dev.proofload.http.BodyTemplate;
import dev.proofload.http.HttpFields;
import dev.proofload.http.RequestTemplate;
import dev.proofload.http.RequestUrl;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.net.Headers;
import dev.proofload.net.WebRequest;
import dev.proofload.settings.BadInputException;
import java.net.URL;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes one user's requests from an element's fields, and works out again only what has changed. For that user's thread. */
final class OutgoingRequests {
    /** @param type the body's, unless a header gives it */
    record Outgoing(WebRequest request, Headers type, URL url, String body) {}

    private record Address(String base, String typed, WebRequest request, URL url) {}

    /** @param constant the request, if it has no variables */
    private record Prepared(
            RequestTemplate template, @Nullable Outgoing constant) {}

    private final FormElement element;
    private final UnaryOperator<String> asHttp;
    private final ElementVariables variables;
    private final Function<String, Prepared> prepared;
    private @Nullable Address last;

    OutgoingRequests(FormElement element) {
        this(element, UnaryOperator.identity());
    }

    /** @param asHttp turns a typed URL into one of HTTP */
    OutgoingRequests(FormElement element, UnaryOperator<String> asHttp) {
        this.asHttp = asHttp;
        this.element = element;
        variables = new ElementVariables(element);
        prepared = element.fields().derive((fields, base) -> {
            RequestTemplate template = RequestTemplate.read(fields, FieldValues::path);
            return new Prepared(template, template.isConstant() ? fill(template, base) : null);
        });
    }

    /** Throws {@link BadInputException}. */
    Outgoing next(String base) {
        Prepared current = prepared.apply(base);
        return current.constant() != null ? current.constant() : fill(current.template(), base);
    }

    private Outgoing fill(RequestTemplate template, String base) {
        String method = template.method();
        Address address = address(method, base, template.url().fill(variables, template.query()));
        Headers headers = template.headers().fill(variables);
        BodyTemplate.Content content = template.body().fill(variables);
        if (!content.shown().isEmpty() && (method.equals("HEAD") || method.equals("OPTIONS"))) {
            throw new BadInputException("a body cannot be sent with " + method + ". Leave it out, or use POST.");
        }
        WebRequest request =
                address.request().withHeaders(content.headersWith(headers)).withBody(content.body());
        return new Outgoing(request, content.usualType(), address.url(), content.shown());
    }

    private Address address(String method, String base, String typed) {
        if (last == null
                || !last.typed().equals(typed)
                || !last.base().equals(base)
                || !last.request().method().equals(method)) {
            WebRequest request = FieldValues.at(
                    element, HttpFields.ADDRESS, () -> WebRequest.of(method, RequestUrl.of(base, asHttp.apply(typed))));
            last = new Address(base, typed, request, HttpResult.url(request.url()));
        }
        return last;
    }
}
