package dev.proofload.vaadin.jmeter;

import dev.proofload.http.jmeter.HttpResult;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.net.NetFailure;
import dev.proofload.results.ErrorKind;
import dev.proofload.vaadin.protocol.VaadinFailure;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.threads.JMeterContext.TestLogicalAction;

/** The result of a step, a heartbeat or a poll: one sample, however many requests it took. */
final class VaadinResult extends PreciseResult {
    private static final long serialVersionUID = 1L;

    VaadinResult(String label) {
        setSampleLabel(label);
        setSuccessful(true);
        setResponseCodeOK();
        setResponseMessageOK();
        setDataType(TEXT);
        setContentType("text/plain; charset=UTF-8");
        setDataEncoding(StandardCharsets.UTF_8.name());
        sampleStart();
    }

    /** JMeter asks after the assertions have run, so one that fails the step ends the loop too. */
    @Override
    public TestLogicalAction getTestLogicalAction() {
        return isSuccessful() ? super.getTestLogicalAction() : TestLogicalAction.START_NEXT_ITERATION_OF_THREAD;
    }

    @Override
    public boolean holdsScreen() {
        return true;
    }

    void fail(VaadinFailure failure, String message) {
        String code = failure.status() > 0
                ? Integer.toString(failure.status())
                : failure.kind().code();
        fail(kindOf(failure), code, message);
    }

    /** The requests become sub-results, named as JMeter names them, which is how readers of a result file know them. */
    void attach(List<HTTPSampleResult> requests, UnaryOperator<String> mask) {
        StringBuilder list = new StringBuilder();
        for (HTTPSampleResult request : requests) {
            request.setQueryString(mask.apply(request.getQueryString()));
            request.setRequestHeaders(mask.apply(request.getRequestHeaders()));
            if (TEXT.equals(request.getDataType())) {
                request.setResponseData(mask.apply(request.getResponseDataAsString()), StandardCharsets.UTF_8.name());
            }
            storeSubResult(request, true);
            list.append('\n').append(request.getHTTPMethod()).append(' ').append(request.getUrlAsString());
        }
        setSamplerData(Objects.toString(getSamplerData(), "") + "\n" + list);
    }

    private static ErrorKind kindOf(VaadinFailure failure) {
        return switch (failure.kind()) {
            case TIMEOUT -> ErrorKind.TIMEOUT;
            case CONNECTION ->
                failure.getCause() instanceof NetFailure lost
                        ? HttpResult.kindOf(lost)
                        : ErrorKind.of(Objects.requireNonNullElse(failure.getCause(), failure));
            case INTERRUPTED -> ErrorKind.OTHER;
            case HTTP_STATUS -> ErrorKind.STATUS;
            case BAD_REPLY -> ErrorKind.PROTOCOL;
            case SESSION_EXPIRED -> ErrorKind.SESSION_EXPIRED;
            case APP_ERROR -> ErrorKind.APP_ERROR;
            default -> ErrorKind.ASSERTION;
        };
    }
}
