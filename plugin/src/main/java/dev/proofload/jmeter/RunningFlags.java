package dev.proofload.jmeter;

import java.lang.reflect.Field;
import java.util.Objects;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.threads.JMeterThread;
import org.jspecify.annotations.Nullable;

/** Whether a user or the engine has been told to stop, which JMeter keeps in private, volatile fields. */
final class RunningFlags {
    private static final @Nullable Field OF_USER = flagOf(JMeterThread.class);
    private static final @Nullable Field OF_ENGINE = flagOf(StandardJMeterEngine.class);

    private RunningFlags() {}

    /** The other methods need this. */
    static boolean areReadable() {
        return OF_USER != null && OF_ENGINE != null;
    }

    static boolean isRunning(JMeterThread user) {
        return read(OF_USER, user);
    }

    static boolean isRunning(StandardJMeterEngine engine) {
        return read(OF_ENGINE, engine);
    }

    private static @Nullable Field flagOf(Class<?> type) {
        Field field = FieldUtils.getDeclaredField(type, "running", true);
        return field != null && field.getType() == boolean.class ? field : null;
    }

    private static boolean read(@Nullable Field flag, Object owner) {
        try {
            return Objects.requireNonNull(flag).getBoolean(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
