package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.PreparedRequest;
import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import dev.proofload.stores.OutcomeRules;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.samplers.Sampler;

/** Resends its sampler, or the steps with effects in its scope, under one idempotency key. The nearest counts. */
public final class RetryConfig extends DeclaringConfig {
    static final String KEY_VARIABLE = "idempotencyKey";

    static final Field<Integer> TIMES = Field.of(
            "times",
            "Times",
            "How often the request is sent again while its outcome is unknown.",
            "2",
            Parsers.integer(0, 1000));
    private static final Field<String> KEY_HEADER = Field.of(
            "keyHeader",
            "Key header",
            "The HTTP header or gRPC metadata that carries the key. Blank sends none. For a body or SQL, the key is ${idempotencyKey}.",
            "Idempotency-Key",
            RetryConfig::headerName);
    private static final Field<Duration> PAUSE =
            Field.of("pause", "Pause (ms)", "The wait before each resend.", "100", Parsers.millis(0));
    private static final Field<List<OutcomeRules.Code>> IN_FLIGHT_CODES = Field.of(
                    "inFlightCodes",
                    "In-flight codes",
                    "Response codes which say that another request with this key is still being handled.",
                    "409",
                    Parsers.list(OutcomeRules.Code::of))
            .holding(Field.Structure.COMMAS);
    private static final Field<Double> TWICE = Field.of(
            "twice",
            "Sent twice",
            "The share of operations that are sent twice at once with the same key, such as 10%.",
            "0%",
            RetryConfig::share);
    static final Form FORM = Form.of(
            "Retry",
            "Sends the same request again, with the same idempotency key, after an unknown outcome. All attempts are one sample and one operation.",
            TIMES,
            KEY_HEADER,
            PAUSE,
            IN_FLIGHT_CODES,
            TWICE);

    static final ShortForm SHORT_FORM = new ShortForm() {
        @Override
        public List<String> variables() {
            return List.of(KEY_VARIABLE, UserOperations.OUTCOME_VARIABLE);
        }
    };

    private static final long serialVersionUID = 1L;

    /** A new one, for one step. Throws {@link BadInputException} for a sampler that cannot be retried so. */
    RetryPolicy policyFor(Sampler sampler) {
        boolean ours = sampler instanceof PreparedRequest.Maker;
        String step = '"' + StartValues.name(sampler) + "\" ";
        if (!ours && sampler instanceof FormSampler) {
            throw new BadInputException(
                    step + "cannot be retried. HTTP requests, gRPC calls and JMeter's own samplers can.");
        }
        Settings fields = settings();
        String header = fields.get(KEY_HEADER);
        if (!ours
                && !(sampler instanceof HTTPSamplerBase)
                && !header.isEmpty()
                && getPropertyOrNull(KEY_HEADER.key()) != null) {
            throw new BadInputException(step + "has no headers, so leave keyHeader out, and put "
                    + Expressions.variable(KEY_VARIABLE) + " in its request.");
        }
        return new RetryPolicy(
                fields.get(TIMES),
                header,
                fields.get(PAUSE),
                fields.get(IN_FLIGHT_CODES),
                fields.get(TWICE),
                new AtomicLong());
    }

    private static String headerName(String text) {
        if (!text.strip().matches("[\\w.-]*")) {
            throw Parsers.unexpected(text, "a header's name, such as Idempotency-Key");
        }
        return text.strip();
    }

    /** A bare number might be meant as a fraction. */
    private static double share(String text) {
        String share = text.strip();
        if (!share.endsWith("%") && !share.equals("0")) {
            throw Parsers.unexpected(text, "a share such as 10%");
        }
        return Parsers.decimal(0, 100).apply(StringUtils.removeEnd(share, "%"));
    }
}
