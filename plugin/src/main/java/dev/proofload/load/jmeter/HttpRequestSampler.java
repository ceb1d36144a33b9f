package dev.proofload.load.jmeter;

import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.PreciseResult;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.StartValues;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Deadlines;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.HttpText;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.engine.event.LoopIterationEvent;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/**
 * One checked request over JMeter's HTTP stack, whose base class wires in the managers and the proxy. Each user has a
 * copy; only {@link #interrupt} comes from another thread.
 */
public final class HttpRequestSampler extends HTTPSamplerBase implements RunElement, Interruptible {
    private static final long serialVersionUID = 1L;
    private static final Pattern UNKNOWN_SERVER = Pattern.compile("(\\w+://)?[^/]*\\$\\{");

    private transient volatile @Nullable HttpConnection connection;
    private transient @Nullable Map<String, Parsed> lastRead;

    private record Parsed(String text, Object value) {}

    public HttpRequestSampler() {
        // The base class's empty list would be saved in every plan.
        removeProperty(ARGUMENTS);
    }

    /** The body is left alone, and so is a field that waits for a function, or for a variable which only users have. */
    @Override
    public void prepare(Run run) {
        run.secrets().add(HttpFields.HEADERS.key(), StartValues.soFar(this, HttpFields.HEADERS.key()));
        for (Field<?> field : HttpFields.FORM.fields()) {
            if (!field.equals(HttpFields.BODY) && !field.equals(HttpFields.ADDRESS) && isSettled(field)) {
                FieldValues.read(this, field);
            }
        }
        // A URL can be checked as soon as its server is known.
        String url = StartValues.soFar(this, HttpFields.ADDRESS.key());
        if (!UNKNOWN_SERVER.matcher(url).lookingAt()) {
            try {
                HttpFields.ADDRESS.parse(StringUtils.substringBefore(url, "${"));
            } catch (BadInputException e) {
                throw e.at(FieldValues.place(this, HttpFields.ADDRESS));
            }
        }
    }

    private boolean isSettled(Field<?> field) {
        return !StartValues.soFar(this, field.key()).contains("${");
    }

    @Override
    public SampleResult sample() {
        try {
            HttpConnection.Request request = new HttpConnection.Request(
                    read(HttpFields.METHOD),
                    read(HttpFields.ADDRESS),
                    read(HttpFields.HEADERS),
                    read(HttpFields.BODY),
                    read(HttpFields.CONTENT_TYPE),
                    read(CommonParameters.TIMEOUT));
            List<Integer> statuses = read(HttpFields.EXPECT_STATUS);
            List<HttpText.Header> headers = read(HttpFields.EXPECT_HEADERS);
            String text = read(HttpFields.EXPECT);
            HttpResult result = connection().send(request);
            result.setSampleLabel(getName());
            result.check(request.timeout(), statuses, headers, text);
            return result;
        } catch (BadInputException e) {
            return PreciseResult.started(getName())
                    .fail(ErrorKind.BAD_SETTING, "bad-setting", String.valueOf(e.getMessage()));
        }
    }

    @Override
    protected HTTPSampleResult sample(URL url, String method, boolean followingRedirect, int depth) {
        throw new UnsupportedOperationException("no redirect is followed, and no embedded resource is fetched");
    }

    @Override
    public boolean interrupt() {
        HttpConnection open = connection;
        return open != null && open.interrupt();
    }

    @Override
    public void testIterationStart(LoopIterationEvent event) {
        HttpConnection open = connection;
        if (open != null) {
            open.loopStarted();
        }
    }

    @Override
    public void threadFinished() {
        HttpConnection open = connection;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void testStarted() {
        RunElement.super.testStarted();
    }

    @Override
    public void testEnded() {
        RunElement.super.testEnded();
    }

    private HttpConnection connection() {
        HttpConnection open = connection;
        if (open == null) {
            open = HttpConnection.open(this, Deadlines.of(RunBinding.current()));
            connection = open;
        }
        return open;
    }

    /** Parses a field again only when its text has changed. */
    @SuppressWarnings("unchecked") // What is kept under a field's key came from that field's parser.
    private <T> T read(Field<T> field) {
        if (lastRead == null) {
            lastRead = new HashMap<>();
        }
        String text = FieldValues.text(this, field);
        Parsed last = lastRead.get(field.key());
        if (last == null || !last.text().equals(text)) {
            try {
                last = new Parsed(text, field.parse(text));
            } catch (BadInputException e) {
                throw e.at(FieldValues.place(this, field));
            }
            lastRead.put(field.key(), last);
        }
        return (T) last.value();
    }
}
