package dev.proofload.stores.read;

import com.google.common.collect.Lists;
import dev.proofload.concurrent.Daemons;
import dev.proofload.net.client.ServerAccess;
import dev.proofload.run.RunContext;
import dev.proofload.settings.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads the values of a list of keys, on a few threads of its own. Making one sends nothing. For one thread. */
public final class KeyReader implements AutoCloseable {
    private static final String PLACEHOLDER = "key";
    private static final int THREADS = 4;
    private static final int FAILURES_THAT_END_A_ROUND = 8;

    private final List<String> keys;
    private final Query query;
    private final Reader reader;
    private final long longestReadMillis;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Daemons.named("reader"));

    /**
     * What was under one key.
     *
     * @param value null when the key is absent, or could not be read
     * @param problem why it could not be read; null when it could
     */
    public record Held(@Nullable String value, @Nullable String problem) {}

    private record AskedKey(String key) implements Subject {
        @Override
        public String named(String placeholder) {
            return placeholder.equals(PLACEHOLDER) ? key : "";
        }

        @Override
        public Map<String, Object> bindings() {
            return Map.of(PLACEHOLDER, key);
        }
    }

    /** Throws {@link BadInputException}. */
    public KeyReader(DeclaredParticipant declared, List<String> keys, RunContext run, ServerAccess access) {
        declared.hideSecrets(run.secrets());
        this.keys = keys;
        query = Query.ofKeys(declared, PLACEHOLDER, keys.size());
        reader = Reader.open(declared, List.of(query), run, access);
        // The readers have timeouts of their own; this one ends the wait for a script, or for a reply that trickles.
        longestReadMillis = 2 * declared.get(ParticipantFields.TIMEOUT).toMillis();
    }

    /** Every key, in order. After several failures in a row it asks no more, so that a dead store costs little. */
    public Map<String, Held> readAll() throws InterruptedException {
        List<List<String>> parts = query.mode() == Query.Mode.LISTING ? List.of(keys) : Lists.partition(keys, 1);
        List<Future<Entries>> replies = parts.stream()
                .map(part -> threads.submit(() -> fetch(part.get(0))))
                .toList();
        Map<String, Held> all = new LinkedHashMap<>();
        String problem = "";
        int failures = 0;
        try {
            for (int index = 0; index < parts.size(); index++) {
                Entries found = null;
                try {
                    found = failures < FAILURES_THAT_END_A_ROUND
                            ? replies.get(index).get(longestReadMillis, TimeUnit.MILLISECONDS)
                            : null;
                } catch (ExecutionException e) {
                    problem = Reader.describe(e);
                } catch (TimeoutException e) {
                    problem = "no complete answer within " + longestReadMillis + " ms";
                    failures = FAILURES_THAT_END_A_ROUND;
                }
                failures = found == null ? failures + 1 : 0;
                for (String key : parts.get(index)) {
                    all.put(key, found == null ? new Held(null, problem) : held(found, key));
                }
            }
        } finally {
            Lists.reverse(replies).forEach(reply -> reply.cancel(true));
        }
        return all;
    }

    @Override
    public void close() {
        threads.shutdownNow();
        reader.close();
    }

    private Entries fetch(String key) throws Exception {
        Entries found = new Entries();
        reader.fetch(query, List.of(new AskedKey(key)), found);
        return found;
    }

    private Held held(Entries found, String key) {
        String entry = query.mode() == Query.Mode.LISTING ? key : "";
        int copies = found.copies(entry);
        if (copies > 1) {
            return new Held(null, "the reply has " + copies + " values for it");
        } else if (copies == 0 && query.mode() == Query.Mode.LISTING && found.saysMore()) {
            return new Held(null, "the listing is not complete, and lacks it");
        }
        return new Held(copies == 0 ? null : found.value(entry), null);
    }
}
