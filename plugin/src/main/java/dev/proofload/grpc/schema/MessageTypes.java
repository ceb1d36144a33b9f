package dev.proofload.grpc.schema;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.util.JsonFormat;
import com.google.rpc.ErrorDetailsProto;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The types that an {@code Any} may hold. A service need not import them, so one that is lacking is asked for, once.
 * Safe for any thread; only those that need a lacking type wait while it is asked for.
 */
final class MessageTypes {
    private static final int MOST_ASKED = 1000;
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

    private final Schema.TypeSource source;
    private final Set<String> asked = ConcurrentHashMap.newKeySet();
    private volatile List<Descriptor> all = List.of();
    private volatile JsonFormat.TypeRegistry registry = JsonFormat.TypeRegistry.getEmptyTypeRegistry();
    private volatile String failure = "";
    private long failedNanos;

    MessageTypes(List<FileDescriptor> files, Schema.TypeSource source) {
        this.source = source;
        add(Stream.of(files, ProtoFiles.WELL_KNOWN, List.of(ErrorDetailsProto.getDescriptor()))
                .flatMap(List::stream)
                .toList());
    }

    static String nameIn(String typeUrl) {
        return StringUtils.substringAfterLast(typeUrl, "/");
    }

    List<Descriptor> all() {
        return all;
    }

    JsonFormat.TypeRegistry registry() {
        return registry;
    }

    Optional<Descriptor> find(String name) {
        if (registry.find(name) == null && !name.isEmpty() && !asked.contains(name)) {
            ask(name);
        }
        return Optional.ofNullable(registry.find(name));
    }

    /** Throws {@link BadInputException}. */
    Descriptor require(String typeUrl) {
        String name = nameIn(typeUrl);
        if (name.isEmpty()) {
            throw Parsers.unexpected(typeUrl, "an @type such as type.googleapis.com/package.Message");
        }
        return find(name).orElseThrow(() -> new BadInputException(whyLacking(name)));
    }

    /** A sentence about a type that {@link #find} did not give. */
    String whyLacking(String name) {
        return "The schema lacks the type " + name + " of an Any"
                + (asked.contains(name) || failure.isEmpty()
                        ? ". Give a schema that has the file which declares it."
                        : ": " + failure);
    }

    /** A server that failed to answer may do so later, but must not be asked by every call. */
    private synchronized void ask(String name) {
        boolean pausing = !failure.isEmpty() && System.nanoTime() - failedNanos < PAUSE_AFTER_FAILURE.toNanos();
        if (pausing || asked.contains(name) || asked.size() >= MOST_ASKED || registry.find(name) != null) {
            return;
        }
        try {
            add(CompiledFiles.link(source.filesOf(name)));
            asked.add(name);
            failure = "";
        } catch (BadInputException e) {
            failure = String.valueOf(e.getMessage());
            failedNanos = System.nanoTime();
        }
    }

    private synchronized void add(List<FileDescriptor> files) {
        List<Descriptor> added = files.stream()
                .flatMap(file -> file.getMessageTypes().stream())
                .filter(type -> registry.find(type.getFullName()) == null)
                .toList();
        if (!added.isEmpty()) {
            all = Stream.concat(all.stream(), added.stream()).toList();
            registry = JsonFormat.TypeRegistry.newBuilder().add(all).build();
        }
    }
}
