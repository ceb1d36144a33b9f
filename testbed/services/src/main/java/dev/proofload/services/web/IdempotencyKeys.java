package dev.proofload.services.web;

import java.util.LinkedHashMap;
import java.util.Map;

/** Answers a request whose {@code Idempotency-Key} it has seen with the first reply again. It keeps the latest keys only. */
public final class IdempotencyKeys {
    private static final int MOST = 100_000;

    private final Map<String, Reply> replies = new LinkedHashMap<>();

    /** One lock guards the keys and the handler, so a copy that arrives at the same moment waits for the first. */
    public synchronized Reply answerOnce(Request request, WebService.Handler handler) throws Exception {
        String key = request.headers().getFirst("Idempotency-Key");
        if (key == null) {
            return handler.answer(request);
        }
        Reply reply = replies.get(key);
        if (reply == null) {
            reply = handler.answer(request);
            replies.put(key, reply);
            if (replies.size() > MOST) {
                replies.remove(replies.keySet().iterator().next());
            }
        }
        return reply;
    }
}
