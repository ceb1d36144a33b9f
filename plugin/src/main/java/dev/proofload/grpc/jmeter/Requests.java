package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.schema.Rpc;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A sampler's requests, encoded, and as a result shows them. Never changed. */
record Requests(List<byte[]> messages, String shown) {

    /** The requests that are known before the load, so that users share one copy of each. Any thread may read it. */
    static final class Constants {
        private record Key(Rpc rpc, String text) {}

        private final Map<Key, Requests> known = new ConcurrentHashMap<>();
        private final Set<String> doubts = ConcurrentHashMap.newKeySet();
        private final Run run;

        private Constants(Run run) {
            this.run = run;
        }

        static Constants of(Run run) {
            return run.resource(Constants.class, "", () -> new Constants(run));
        }

        void add(Rpc rpc, String text) {
            known.put(new Key(rpc, text), orEncode(rpc, text));
        }

        Requests orEncode(Rpc rpc, String text) {
            Requests constant = known.get(new Key(rpc, text));
            return constant != null ? constant : new Requests(rpc.encode(text, this::note), rpc.name() + "\n\n" + text);
        }

        private void note(String doubt) {
            if (doubts.add(doubt)) {
                run.report(Finding.note("grpc-bytes-as-base64", doubt));
            }
        }
    }
}
