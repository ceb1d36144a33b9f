package dev.proofload.jmeter.internals;

import dev.proofload.settings.BadInputException;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.jmeter.threads.JMeterThread;
import org.jspecify.annotations.Nullable;

/** The fields that JMeter 5.6.3 keeps to itself and that Proofload reads. Safe for any thread. */
public enum PrivateField {
    LAST_ENGINE("engine.StandardJMeterEngine", "engine"),
    ENGINE_TREE("engine.StandardJMeterEngine", "test"),
    ENGINE_RUNNING("engine.StandardJMeterEngine", "running"),
    USER_RUNNING("threads.JMeterThread", "running"),
    RESULT_WRITER("save.SaveService", "JTLSAVER"),
    RESULT_TAGS("save.SaveService", "classToAlias"),
    LOADED_TREE("save.ScriptWrapper", "testPlan"),
    /** Not there when another program embeds JMeter. */
    LAUNCHER_LOADER("NewDriver", "loader", false),
    USER_COMPILER("threads.JMeterThread", "compiler", false),
    SAMPLER_PACKAGES("threads.TestCompiler", "samplerConfigMap", false),
    TRANSACTION_PACKAGES("threads.TestCompiler", "transactionControllerConfigMap", false),
    CONTROLLER_CHILDREN("control.GenericController", "children", false),
    HTTP_CLIENT("protocol.http.sampler.HTTPSamplerProxy", "impl", false);

    private final String place;
    private final boolean needed;

    @SuppressWarnings("ImmutableEnumChecker") // It is made accessible once, here.
    private final @Nullable Field field;

    PrivateField(String owner, String name) {
        this(owner, name, true);
    }

    PrivateField(String owner, String name, boolean needed) {
        this.needed = needed;
        place = owner + "." + name;
        field = find("org.apache.jmeter." + owner, name);
    }

    /** Those that a run needs and this JMeter lacks. */
    static Stream<String> missing() {
        return Stream.of(values())
                .filter(each -> each.field == null && each.needed)
                .map(each -> each.place);
    }

    boolean exists() {
        return field != null;
    }

    /** The owner of a static field is null. Empty too when this JMeter has no such field, or one of another type. */
    public <T> Optional<T> read(@Nullable Object owner, Class<T> type) {
        try {
            return Optional.ofNullable(field == null ? null : field.get(owner))
                    .filter(type::isInstance)
                    .map(type::cast);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For a field that has been read. */
    void write(Object owner, Object value) {
        try {
            Objects.requireNonNull(field).set(owner, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** For work that cannot be done without it. */
    public <T> T require(@Nullable Object owner, Class<T> type) {
        return read(owner, type)
                .orElseThrow(() -> new BadInputException("This JMeter has no " + place + ". Use JMeter 5.6.3."));
    }

    private static @Nullable Field find(String owner, String name) {
        try {
            return FieldUtils.getDeclaredField(
                    Class.forName(owner, false, JMeterThread.class.getClassLoader()), name, true);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
