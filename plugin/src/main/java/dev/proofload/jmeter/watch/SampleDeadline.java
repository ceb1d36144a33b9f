package dev.proofload.jmeter.watch;

import dev.proofload.concurrent.Watchdog;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.Interruption;
import dev.proofload.jmeter.internals.JMeterTexts;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Parsers;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.PropertyIterator;
import org.apache.jmeter.util.JMeterUtils;
import org.jspecify.annotations.Nullable;

/**
 * Aborts one user's sample that would keep the run from ending. JMeter's samplers wait for ever unless given a timeout,
 * and that starts again with every byte. The wait counts from the planned end where there is one, so that a plan whose
 * requests are rightly slow is left alone. Only {@link #abortIfOverdue} comes from another thread.
 */
final class SampleDeadline implements Watchdog.Watched {
    private static final long USUAL_MILLIS = Long.parseLong(CommonParameters.TIMEOUT.defaultText());
    private static final long WITHOUT_AN_END_MILLIS = Duration.ofMinutes(5).toMillis();

    /** A smaller "timeout" is likely to be the plan's own parameter, in seconds. */
    private static final long LEAST_MILLIS = 500;

    private final LongSupplier plannedEnd;
    private final long givenMillis = millisIn(JMeterUtils.getPropDefault(CommonParameters.TIMEOUT.parameter(), ""));
    private final IdentityHashMap<Sampler, Long> ownTimeouts = new IdentityHashMap<>(2);
    private final Interruption interruption = new Interruption();
    private @Nullable Interruptible inFlight;
    private long ownMillis;
    private long startedAt;
    private boolean aborted;

    /** @param plannedEnd in epoch milliseconds, or 0 */
    SampleDeadline(LongSupplier plannedEnd) {
        this.plannedEnd = plannedEnd;
    }

    /** Worded as JMeter's own, so that a result file tells the kind too. */
    static void markTimedOut(SampleResult result) {
        result.setSuccessful(false);
        result.setResponseCode(JMeterTexts.codeOf(SocketTimeoutException.class));
        result.setResponseMessage("No complete reply within " + result.getTime() + " ms, so the sample was aborted. To"
                + " wait longer, give the sampler a timeout, or raise the parameter timeout");
    }

    void begin(Sampler sampler, long now) {
        // Our own samplers have deadlines, and a pause is no request.
        boolean watched = sampler instanceof Interruptible
                && !(sampler instanceof RunElement)
                && !(sampler instanceof TestAction);
        long own = watched ? ownTimeouts.computeIfAbsent(sampler, SampleDeadline::longestTimeout) : Long.MAX_VALUE;
        synchronized (this) {
            inFlight = watched ? (Interruptible) sampler : null;
            ownMillis = own;
            startedAt = now;
            aborted = false;
            if (watched) {
                interruption.begin();
                Watchdog.watch(this);
            }
        }
    }

    /** Answers whether the sample was aborted here. */
    synchronized boolean end() {
        if (inFlight != null) {
            inFlight = null;
            interruption.end();
            Watchdog.forget(this);
        }
        return aborted;
    }

    /** Whether the last sample, had it waited this long for nothing, has timed out. */
    synchronized boolean isTooLong(long millis) {
        return millis >= timeout(USUAL_MILLIS);
    }

    @Override
    public synchronized void abortIfOverdue() {
        if (inFlight == null) {
            return;
        }
        long end = plannedEnd.getAsLong();
        long waited = System.currentTimeMillis() - Math.max(end, startedAt);
        if (waited >= timeout(end > 0 ? USUAL_MILLIS : WITHOUT_AN_END_MILLIS)) {
            aborted = true;
            inFlight.interrupt();
            // A page's resources may be fetched by other threads, for which the user only waits.
            interruption.interrupt();
        }
    }

    private long timeout(long unlessGiven) {
        return Math.max(ownMillis, givenMillis < LEAST_MILLIS ? unlessGiven : givenMillis);
    }

    private static long millisIn(String text) {
        return Parsers.withUnit(text).map(Duration::toMillis).orElseGet(() -> NumberUtils.toLong(text));
    }

    private static long longestTimeout(Sampler sampler) {
        long longest = 0;
        for (PropertyIterator settings = sampler.propertyIterator(); settings.hasNext(); ) {
            JMeterProperty setting = settings.next();
            if (StringUtils.containsIgnoreCase(setting.getName(), "timeout")) {
                longest = Math.max(longest, NumberUtils.toLong(setting.getStringValue()));
            }
        }
        return longest;
    }
}
