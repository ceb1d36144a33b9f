package dev.proofload.jmeter.samples;

import dev.proofload.settings.HeldSecrets;
import dev.proofload.settings.SecretParts;
import dev.proofload.settings.Secrets;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/**
 * Learns the secrets that one user comes by: variables and properties with secret names, and what its requests and replies
 * carry. It looks before a sample too, since an extractor may replace the token that was sent. Only that user's thread
 * touches it.
 */
public final class UserSecrets {
    public static final Secrets.Users OF_CALLER = new Secrets.Users() {
        @Override
        public void catchUp() {
            UserSecrets user = ofCaller();
            if (user != null) {
                user.catchUp();
            }
        }

        @Override
        public @Nullable HeldSecrets held() {
            UserSecrets user = ofCaller();
            return user == null ? null : user.held;
        }
    };

    private static final String VARIABLE = "proofload.userSecrets";
    private static final int MOST_READ_OF_REQUEST = 1 << 16;

    private final JMeterContext context;
    private final HeldSecrets held;
    private final Watched variables;
    private final Watched properties;
    private String lastRequestHeaders = "";
    private String lastResponseHeaders = "";
    private String lastCookies = "";
    private @Nullable URL lastUrl;

    /** Named values, of which only those with secret names are read again while their number stays the same. */
    private final class Watched {
        private final Set<? extends Map.Entry<?, Object>> entries;
        private final IntSupplier count;
        private final Function<String, Object> values;
        private final List<Seen> lastSeen = new ArrayList<>(0);
        private final Set<String> names = new HashSet<>();
        private int size = -1;

        Watched(Set<? extends Map.Entry<?, Object>> entries, IntSupplier count, Function<String, Object> values) {
            this.count = count;
            this.entries = entries;
            this.values = values;
        }

        void look(boolean atAllNames) {
            if (atAllNames || count.getAsInt() != size) {
                size = count.getAsInt();
                for (Map.Entry<?, Object> entry : entries) {
                    if (entry.getKey() instanceof String name && Secrets.maySignifySecret(name) && names.add(name)) {
                        lastSeen.add(new Seen(name));
                    }
                }
            }
            for (int index = lastSeen.size() - 1; index >= 0; index--) {
                Seen seen = lastSeen.get(index);
                Object value = values.apply(seen.name);
                if (seen.value.equals(value)) {
                    continue;
                }
                if (value == null) {
                    names.remove(lastSeen.remove(index).name);
                } else if (value instanceof CharSequence text && !seen.value.equals(text.toString())) {
                    seen.value = text.toString();
                    held.learn().named(seen.name, seen.value);
                }
            }
        }

        void forget() {
            lastSeen.forEach(seen -> seen.value = "");
        }
    }

    private static final class Seen {
        final String name;
        String value = "";

        Seen(String name) {
            this.name = name;
        }
    }

    private UserSecrets(Secrets ofRun, JMeterContext context) {
        this.context = context;
        held = new HeldSecrets(ofRun);
        Set<Map.Entry<String, Object>> own = context.getVariables().entrySet();
        variables = new Watched(own, own::size, context.getVariables()::getObject);
        // The size of their entry set would be read under a lock that all users share.
        Properties shared = JMeterUtils.getJMeterProperties();
        properties = new Watched(shared.entrySet(), shared::size, shared::get);
    }

    /** Call on the user's thread, as it starts. */
    public static UserSecrets start(Secrets ofRun, JMeterContext context) {
        UserSecrets user = new UserSecrets(ofRun, context);
        context.getVariables().putObject(VARIABLE, user);
        return user;
    }

    /** For a sampler that words a failure, and so must know the request's secrets before any listener has seen it. */
    public static void learnFrom(SampleResult failed) {
        UserSecrets user = ofCaller();
        if (user != null) {
            user.learn(failed, true);
        }
    }

    /** For a value that the calling user holds, and that is a secret whatever it is called. */
    public static void learnSecret(String value) {
        UserSecrets user = ofCaller();
        if (user != null) {
            user.held.learn().secret(value);
        }
    }

    /** For a sampler whose results do not show its headers as they were sent. */
    public static void learnHeaders(String lines) {
        UserSecrets user = ofCaller();
        if (user != null) {
            user.held.learn().headers(lines);
        }
    }

    public void beforeSample() {
        variables.look(false);
        properties.look(false);
    }

    /** Call before any of the result is written. */
    public void beforeRecording(SampleResult result) {
        // A variable may have taken another's place, and gone into the URL.
        variables.look(!result.isSuccessful() || hasNewUrl(result));
        properties.look(!result.isSuccessful());
        learn(result, !result.isSuccessful());
    }

    public void afterRecording() {
        if (held.dropIfPiledUp()) {
            variables.forget();
            properties.forget();
            lastRequestHeaders = "";
            lastResponseHeaders = "";
            lastCookies = "";
            lastUrl = null;
        }
    }

    private static @Nullable UserSecrets ofCaller() {
        JMeterContext context = JMeterContextService.getContext();
        JMeterVariables variables = context.getVariables();
        // A helper thread may have been lent a user's variables.
        return variables != null
                        && variables.getObject(VARIABLE) instanceof UserSecrets user
                        && user.context.equals(context)
                ? user
                : null;
    }

    /** A script can print what it has just been given, before any listener hears of it. */
    private void catchUp() {
        variables.look(true);
        properties.look(true);
        SampleResult previous = context.getPreviousResult();
        if (previous != null) {
            learn(previous, true);
        }
    }

    /** Bodies and other protocols' headers cost more to read, and are wanted only where something may quote them. */
    private void learn(SampleResult result, boolean inFull) {
        SecretParts learner = held.learn();
        if (inFull
                || (result instanceof HTTPSampleResult
                        && (!(result instanceof Precise precise) || precise.mayHaveSecretHeaders()))) {
            lastRequestHeaders = headers(result.getRequestHeaders(), lastRequestHeaders);
            lastResponseHeaders = headers(result.getResponseHeaders(), lastResponseHeaders);
        }
        if (result instanceof HTTPSampleResult http && !http.getCookies().equals(lastCookies)) {
            lastCookies = http.getCookies();
            learner.named("Cookie", lastCookies);
        }
        if (hasNewUrl(result)) {
            URL url = result.getURL();
            lastUrl = url;
            if (url.getFile().indexOf('=') >= 0 || url.getUserInfo() != null) {
                learner.within(url.toString());
            }
        }
        if (inFull) {
            learner.within(StringUtils.left(Objects.toString(result.getSamplerData(), ""), MOST_READ_OF_REQUEST));
        }
        for (SampleResult part : result.getSubResults()) {
            learn(part, inFull);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A URL's equals asks the name service.
    private boolean hasNewUrl(SampleResult result) {
        return result.getURL() != null && result.getURL() != lastUrl;
    }

    private String headers(@Nullable String lines, String last) {
        if (lines == null || lines.equals(last)) {
            return last;
        }
        held.learn().headers(lines);
        return lines;
    }
}
