package dev.proofload.importing;

import dev.proofload.results.Printable;
import dev.proofload.results.measures.FailedExchange;
import dev.proofload.settings.SecretParts;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.ShownTraffic;
import java.util.HashMap;
import java.util.Map;

/** A result file's words as a report may show them: without the secrets that a name gives away. For one thread. */
final class ShownText {
    private static final int MOST_REMEMBERED = 2000;

    private final Secrets byName = new Secrets();
    private final Map<String, String> labels = new HashMap<>();

    String label(String label) {
        if (labels.size() > MOST_REMEMBERED) {
            labels.clear();
        }
        String known = labels.get(label);
        return known != null ? known : labels.computeIfAbsent(label, absent -> Printable.of(byName.mask(label)));
    }

    static String failure(String message, String request) {
        return secretsOf(message, request).mask(message);
    }

    static FailedExchange exchange(Sample sample) {
        Secrets secrets = secretsOf(sample.reply, sample.request);
        return new FailedExchange(
                sample.endMillis(),
                ShownTraffic.message(sample.request.replaceFirst("^null$", ""), FailedExchange.LONGEST, secrets),
                ShownTraffic.message(sample.reply, FailedExchange.LONGEST, secrets),
                false);
    }

    /** A server tends to repeat a secret without the name that it had in the request. */
    private static Secrets secretsOf(String answer, String request) {
        Secrets secrets = new Secrets();
        SecretParts learner = secrets.learnForGood();
        learner.headers(request);
        learner.within(request);
        learner.within(answer);
        return secrets;
    }
}
