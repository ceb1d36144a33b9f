package dev.proofload.load.jmeter;

import dev.proofload.jmeter.Precise;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.UserSecrets;
import dev.proofload.jmeter.XmlResults;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.HttpText;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.jspecify.annotations.Nullable;

/** An HTTP result that is timed in nanoseconds, and is held against what was expected. */
final class HttpResult extends HTTPSampleResult implements Precise {
    private static final long serialVersionUID = 1L;
    private static final int EXCERPT = 300;

    private long startNanos;
    private long durationNanos;
    private @Nullable ErrorKind errorKind;
    private String cut = "";

    HttpResult() {
        XmlResults.tag(HttpResult.class);
    }

    @Override
    public void sampleStart() {
        super.sampleStart();
        startNanos = System.nanoTime();
    }

    @Override
    public void sampleEnd() {
        durationNanos = System.nanoTime() - startNanos;
        super.sampleEnd();
    }

    @Override
    public long durationNanos() {
        return durationNanos;
    }

    @Override
    public Optional<ErrorKind> errorKind() {
        return Optional.ofNullable(errorKind);
    }

    void noteCutAt(int bytes) {
        cut = "Only its first " + bytes + " bytes were kept, which " + HttpConnection.KEPT_PROPERTY + " changes. ";
    }

    void check(Duration timeout, List<Integer> statuses, List<HttpText.Header> headers, String text) {
        int status = NumberUtils.toInt(getResponseCode());
        if (durationNanos >= timeout.toNanos()) {
            // Worded as JMeter's own, so that a result file tells the kind too.
            setResponseCode("Non HTTP response code: " + SocketTimeoutException.class.getName());
            setResponseMessage("No complete reply within " + timeout.toMillis() + " ms");
            setSuccessful(false);
            errorKind = ErrorKind.TIMEOUT;
        } else if (status == 0) {
            errorKind = ErrorKind.ofSample(getResponseCode(), getResponseMessage(), false);
        } else if (statuses.isEmpty() ? status / 100 != 2 : !statuses.contains(status)) {
            fail(
                    ErrorKind.STATUS,
                    "Expected status " + (statuses.isEmpty() ? "200 to 299" : StringUtils.join(statuses, " or ")) + ". "
                            + (isRedirect() ? "It redirects to " + getRedirectLocation() : excerpt()));
        } else {
            setSuccessful(true);
            headers.forEach(this::checkHeader);
            if (!text.isEmpty() && !getResponseDataAsString().contains(text)) {
                fail(ErrorKind.ASSERTION, "Expected the body to contain \"" + text + "\". " + cut + excerpt());
            }
        }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        XmlResults.arrived(HttpResult.class);
    }

    private void checkHeader(HttpText.Header expected) {
        String start = expected.name() + ":";
        List<String> found = getResponseHeaders()
                .lines()
                .filter(line -> StringUtils.startsWithIgnoreCase(line, start))
                .map(line -> line.substring(start.length()).strip())
                .toList();
        if (found.stream().noneMatch(value -> matches(value, expected))) {
            // A cookie's value is somebody's session.
            List<String> shown = start.equalsIgnoreCase("Set-Cookie:")
                    ? found.stream()
                            .map(cookie -> StringUtils.substringBefore(cookie, "="))
                            .toList()
                    : found;
            fail(
                    ErrorKind.ASSERTION,
                    "Expected the header \"" + expected + "\", found "
                            + (shown.isEmpty() ? "none of that name." : '"' + String.join("\", \"", shown) + "\"."));
        }
    }

    private boolean matches(String value, HttpText.Header expected) {
        String wanted = expected.value();
        // A redirect within the site may be written with or without the site's name.
        String found = expected.name().equalsIgnoreCase("Location") && wanted.startsWith("/")
                ? StringUtils.removeStart(value, getURL().getProtocol() + "://" + getURL().getAuthority())
                : value;
        return wanted.endsWith("*") ? found.startsWith(StringUtils.chop(wanted)) : found.equals(wanted);
    }

    private String excerpt() {
        UserSecrets.learnFrom(this);
        String body = getResponseDataAsString();
        return body.isBlank()
                ? "The body is empty."
                : "The body is: " + RunBinding.current().secrets().excerpt(body, EXCERPT);
    }

    private void fail(ErrorKind kind, String message) {
        AssertionResult assertion = new AssertionResult("Expected reply");
        assertion.setFailure(true);
        assertion.setFailureMessage(message);
        addAssertionResult(assertion);
        setSuccessful(false);
        errorKind = kind;
    }
}
