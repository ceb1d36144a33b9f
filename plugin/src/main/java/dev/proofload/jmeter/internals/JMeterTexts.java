package dev.proofload.jmeter.internals;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.jmeter.control.TransactionController;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.JMeterThread;

/** The wording of JMeter's results and log, where it gives no other sign of what happened. */
public final class JMeterTexts {
    static final String USER_DIED = "Test failed";
    static final String ASSERTION_THREW = " processing Assertion";

    private static final String NETWORK_MESSAGE = "Non HTTP response message";
    private static final Pattern NETWORK_LEAD =
            Pattern.compile("(" + ErrorKind.NETWORK_FAILURE + "|" + NETWORK_MESSAGE + "): ");

    /** How samplers say that their own side gave up, as opposed to the target's resets and timeouts. */
    private static final Pattern CUT_OFF = Pattern.compile("(?i)socket (is )?closed|request ?aborted|interrupt|cancel"
            + "|stopped before|connection (is closed|is not open|already shutdown|shut down)|ConnectionShutdown");

    private JMeterTexts() {}

    /** The response code that JMeter's HTTP sampler gives for this exception, so that a result file tells the kind too. */
    public static String codeOf(Class<? extends Throwable> failure) {
        return ErrorKind.NETWORK_FAILURE + ": " + failure.getName();
    }

    public static String withoutNetworkLead(String status) {
        return NETWORK_LEAD.matcher(status).replaceAll("");
    }

    public static boolean saysCutOff(SampleResult result) {
        return CUT_OFF.matcher(result.getResponseCode() + " " + result.getResponseMessage())
                .find();
    }

    /** Those that this JMeter words otherwise. */
    static Stream<String> missing() {
        return Stream.of(
                        missingFrom(JMeterThread.class, USER_DIED, ASSERTION_THREW),
                        missingFrom(TransactionController.class, Role.TRANSACTION_MESSAGE, Role.FAILED_STEPS),
                        missingFrom(HTTPSamplerBase.class, ErrorKind.NETWORK_FAILURE, NETWORK_MESSAGE))
                .flatMap(texts -> texts);
    }

    /** A class file holds its ASCII texts as they are, so this need not provoke the failures that they tell of. */
    static Stream<String> missingFrom(Class<?> type, String... texts) {
        String code;
        try {
            code = IOUtils.resourceToString(
                    type.getName().replace('.', '/') + ".class", StandardCharsets.ISO_8859_1, type.getClassLoader());
        } catch (IOException e) {
            return Stream.of("the class file of " + type.getSimpleName());
        }
        return Stream.of(texts)
                .filter(text -> !code.contains(text))
                .map(text -> '"' + text.strip() + "\" in " + type.getSimpleName());
    }
}
