package dev.proofload.mqtt.jmeter;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;

/** A run's payload files, read once for all users as far as memory allows. Safe for any thread. */
final class PayloadFiles {
    private static final long MOST_BYTES = 64 << 20;

    private final Cache<Path, byte[]> known = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_BYTES)
            .weigher((Path file, byte[] bytes) -> bytes.length + file.toString().length())
            .build();

    static PayloadFiles of(Run run) {
        return run.resource(PayloadFiles.class, "", PayloadFiles::new);
    }

    byte[] read(String name) {
        Path file = FieldValues.path(name);
        try {
            return known.get(file, () -> {
                if (Files.size(file) > Message.LARGEST_PAYLOAD) {
                    throw new IOException("too large");
                }
                return Files.readAllBytes(file);
            });
        } catch (ExecutionException e) {
            throw new BadInputException(
                    "cannot read " + file + ", expected a file of at most 256 MB (" + e.getCause() + ").", e);
        }
    }
}
