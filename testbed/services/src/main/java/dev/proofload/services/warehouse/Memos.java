package dev.proofload.services.warehouse;

import dev.proofload.services.store.Faults;
import dev.proofload.services.store.Faults.Fault;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import java.util.HashMap;
import java.util.Map;

/**
 * Texts by name. The planted fault is a cache that writes leave as it was, and that only every n-th read brings up to
 * date. One lock guards it all.
 */
final class Memos {
    private static final String BLANK = "nothing yet";
    private static final int MOST = 100_000;
    private static final int LONGEST = 1000;

    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, String> outdated = new HashMap<>();
    private final Faults faults;

    Memos(Faults faults) {
        this.faults = faults;
    }

    synchronized Reply write(Request request) {
        String name = request.lastSegment();
        String text = request.json().path("text").asText("");
        if (text.isEmpty() || text.length() > LONGEST || (texts.size() == MOST && !texts.containsKey(name))) {
            return Reply.json(422, Map.of("error", "A text has 1 to " + LONGEST + " characters"));
        }
        if (faults.isPlanted(Fault.STALE_CACHE)) {
            outdated.putIfAbsent(name, texts.getOrDefault(name, BLANK));
        }
        texts.put(name, text);
        return Reply.json(200, Map.of("text", text));
    }

    synchronized Reply read(Request request) {
        String name = request.lastSegment();
        String text = outdated.getOrDefault(name, texts.getOrDefault(name, BLANK));
        if (faults.strikes(Fault.STALE_CACHE)) {
            outdated.clear();
        }
        return Reply.json(200, Map.of("text", text));
    }
}
