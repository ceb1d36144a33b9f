package dev.proofload.jmeter.internals;

import java.util.UUID;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.FormattingTuple;
import org.slf4j.helpers.MessageFormatter;

/**
 * Hears every warning and error on the thread that logs it, and leaves the log as it would have been. It is a filter of
 * the whole configuration because Log4j asks those before it looks at levels: {@code -LOFF} would silence an appender.
 */
public final class LogTap extends AbstractFilter implements AutoCloseable {
    /** One line of the log. Its source is the logger's name. */
    public record Entry(
            String source,
            boolean error,
            String message,
            @Nullable Throwable thrown) {
        public String text() {
            return thrown == null ? message : message + " " + thrown;
        }
    }

    private final Consumer<Entry> listener;
    private final String probe = "Proofload checks that it can hear the log " + UUID.randomUUID();
    private final @Nullable Configuration configuration = LogManager.getRootLogger() instanceof Logger root
            ? root.getContext().getConfiguration()
            : null;
    private volatile boolean probeHeard;

    private LogTap(Consumer<Entry> listener) {
        this.listener = listener;
    }

    public static LogTap open(Consumer<Entry> listener) {
        LogTap tap = new LogTap(listener);
        tap.start();
        if (tap.configuration != null) {
            tap.configuration.addFilter(tap);
        }
        return tap;
    }

    /** False once logging has been configured anew, or when JMeter logs through another library. */
    public boolean works() {
        probeHeard = false;
        LoggerFactory.getLogger(LogTap.class).warn(probe);
        return probeHeard;
    }

    @Override
    public void close() {
        if (configuration != null) {
            configuration.removeFilter(this);
        }
    }

    @Override
    public Result filter(Logger logger, Level level, Marker marker, @Nullable String pattern, Object... values) {
        if (!level.isMoreSpecificThan(Level.WARN)) {
            return Result.NEUTRAL;
        }
        // Unlike Log4j's own, this formatter takes a pattern that its values do not fit.
        FormattingTuple message = MessageFormatter.arrayFormat(pattern, values);
        return filter(logger, level, marker, (Object) message.getMessage(), message.getThrowable());
    }

    @Override
    public Result filter(
            Logger logger, Level level, Marker marker, @Nullable Object message, @Nullable Throwable thrown) {
        if (!level.isMoreSpecificThan(Level.WARN)) {
            return Result.NEUTRAL;
        }
        if (message == null) {
            // An element asks isWarnEnabled(). What it then logs still meets the configured level.
            return logger.getName().startsWith("org.apache.jmeter.") ? Result.ACCEPT : Result.NEUTRAL;
        }
        if (message.equals(probe)) {
            probeHeard = true;
            return Result.DENY;
        }
        listener.accept(new Entry(logger.getName(), level.isMoreSpecificThan(Level.ERROR), message.toString(), thrown));
        return Result.NEUTRAL;
    }
}
