package dev.proofload.http.jmeter;

import dev.proofload.expect.StatusCodes;
import dev.proofload.http.HttpFields;
import dev.proofload.http.RequestTemplate;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.checks.ResultContent;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.net.Urls;
import dev.proofload.net.client.WebReply;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.BadInputException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds one user's replies against what a request's fields expect. For that user's thread. */
final class ExpectedReply {
    private final FormElement element;
    private final ElementChecks checks;
    private StatusCodes statuses = StatusCodes.SUCCESS;

    private static final class Content extends ResultContent {
        private final WebReply reply;
        private final List<WebReply> redirects;
        private final HttpResult result;

        Content(WebReply reply, List<WebReply> redirects, HttpResult result) {
            super(result);
            this.reply = reply;
            this.redirects = redirects;
            this.result = result;
        }

        /** JSON is UTF-8 unless the reply names another charset. */
        @Override
        public Charset charset() {
            String named = result.getDataEncodingNoDefault();
            return named == null ? StandardCharsets.UTF_8 : Charset.forName(named);
        }

        @Override
        public List<String> headers(String name) {
            return reply.headers().all(name);
        }

        @Override
        public List<String> cookiesSet() {
            return Stream.concat(redirects.stream(), Stream.of(reply))
                    .flatMap(each -> each.headers().all("Set-Cookie").stream())
                    .toList();
        }

        @Override
        public String site() {
            return reply.request().url().getScheme() + "://"
                    + reply.request().url().getRawAuthority();
        }

        @Override
        public Optional<String> redirect() {
            WebReply last = redirects.isEmpty() || reply.headers().has("Location")
                    ? reply
                    : redirects.get(redirects.size() - 1);
            try {
                return Optional.ofNullable(last.headers().first("Location"))
                        .map(location ->
                                Urls.resolve(last.request().url(), location).toString());
            } catch (BadInputException notAnAddress) {
                return Optional.empty();
            }
        }

        @Override
        public String excerpt() {
            String cut = "Only its first " + reply.body().length + " bytes were kept, which "
                    + CheckedRequest.KEPT_PROPERTY + " changes. ";
            return (reply.isCut() ? cut : "") + super.excerpt();
        }
    }

    ExpectedReply(FormElement element) {
        this.element = element;
        checks = new ElementChecks(element, RequestTemplate::checks);
    }

    /** Call before the request is sent, so that none is sent for a check that cannot be read. */
    void readFields() {
        statuses = element.fields().get(HttpFields.EXPECT_STATUS);
        checks.readFields();
    }

    void check(WebReply reply, List<WebReply> redirects, HttpResult result) {
        Content content = new Content(reply, redirects, result);
        if (!statuses.contains(reply.status())) {
            String location = result.getRedirectLocation();
            result.refute(
                    ErrorKind.STATUS,
                    "Expected status " + statuses + ". "
                            + (location != null ? "It redirects to " + location : content.excerpt()));
            return;
        }
        result.setSuccessful(true);
        try {
            for (String failure : checks.failuresAsRead(content)) {
                result.refute(ErrorKind.ASSERTION, failure);
            }
        } catch (BadInputException e) {
            result.refute(ErrorKind.BAD_SETTING, String.valueOf(e.getMessage()));
        }
    }
}
