package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.PreciseResult;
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

    void fail(VaadinFailure failure, String message) {
        String code = failure.status() > 0
                ? Integer.toString(failure.status())
                : failure.kind().code();
        fail(kindOf(failure), code, message);
    }

    /** Adds up the requests' sizes, and takes address, latency and connect time from the first. */
    void count(List<HTTPSampleResult> requests) {
        if (requests.isEmpty()) {
            return;
        }
        setURL(requests.get(0).getURL());
        setLatency(requests.get(0).getLatency());
        long received = 0;
        for (HTTPSampleResult request : requests) {
            setConnectTime(getConnectTime() + request.getConnectTime());
            setSentBytes(getSentBytes() + request.getSentBytes());
            received += request.getBytesAsLong();
        }
        setBodySize(received);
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
            case CONNECTION -> ErrorKind.of(failure.getCause() == null ? failure : failure.getCause());
            case INTERRUPTED -> ErrorKind.OTHER;
            case HTTP_STATUS -> ErrorKind.STATUS;
            case BAD_REPLY -> ErrorKind.PROTOCOL;
            case SESSION_EXPIRED -> ErrorKind.SESSION_EXPIRED;
            case APP_ERROR -> ErrorKind.APP_ERROR;
            default -> ErrorKind.ASSERTION;
        };
    }
}
