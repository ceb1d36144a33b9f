package dev.proofload.services.notes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.services.Options;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import dev.proofload.services.web.WebService;
import dev.proofload.services.web.WrongAnswers;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A REST API of notes, behind tokens that soon expire. {@code GET /demo/counts} tells what it has done and turned away. A wrong
 * answer is a note that is read with another title. Safe for any thread.
 */
public final class Notes {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MOST_NOTES = 100_000;
    private static final int LISTED = 20;
    private static final int LONGEST_TITLE = 500;

    private final ConcurrentSkipListMap<Long, String> titles = new ConcurrentSkipListMap<>();
    private final AtomicLong created = new AtomicLong();
    private final AtomicLong deleted = new AtomicLong();
    private final AtomicLong unauthorized = new AtomicLong();
    private final TokenEndpoint tokens;
    private final WrongAnswers wrong;

    private Notes(TokenEndpoint tokens, WrongAnswers wrong) {
        this.tokens = tokens;
        this.wrong = wrong;
    }

    public static void start(Options options) throws IOException {
        WebService web = new WebService();
        Notes notes = new Notes(new TokenEndpoint(options.number("tokenSeconds", 3)), new WrongAnswers(options, web));
        web.on("POST", "/token", notes.tokens::answer)
                .on("GET", "/notes", notes.guarded(request -> notes.list()))
                .on("POST", "/notes", notes.guarded(notes::create))
                .on("GET", "/notes/*", notes.guarded(notes::read))
                .on("DELETE", "/notes/*", notes.guarded(notes::delete))
                .on("GET", "/demo/counts", request -> notes.counts())
                .listen(options.number("port", 8085), WebService.FEW_WORKERS);
    }

    private WebService.Handler guarded(WebService.Handler handler) {
        return request -> {
            if (tokens.accepts(request)) {
                return handler.answer(request);
            }
            unauthorized.incrementAndGet();
            return Reply.json(401, Map.of("error", "invalid_token")).with("WWW-Authenticate", "Bearer");
        };
    }

    private Reply list() {
        return Reply.json(
                200,
                Map.of(
                        "items",
                        titles.descendingMap().entrySet().stream()
                                .limit(LISTED)
                                .map(note -> Map.of("id", note.getKey(), "title", note.getValue()))
                                .toList()));
    }

    private Reply create(Request request) {
        String title;
        try {
            title = JSON.readTree(request.body()).path("title").asText("");
        } catch (JsonProcessingException e) {
            return Reply.json(400, Map.of("error", "The body is not JSON"));
        }
        if (title.isEmpty() || title.length() > LONGEST_TITLE) {
            return Reply.json(422, Map.of("error", "A title has 1 to " + LONGEST_TITLE + " characters"));
        }
        long id = created.incrementAndGet();
        titles.put(id, title);
        titles.remove(id - MOST_NOTES);
        return note(201, id, title).with("Location", "/notes/" + id);
    }

    private Reply read(Request request) {
        String title = titles.get(id(request));
        return title == null ? notFound() : note(200, id(request), wrong.isDue() ? "Somebody else's note" : title);
    }

    private Reply delete(Request request) {
        if (titles.remove(id(request)) == null) {
            return notFound();
        }
        deleted.incrementAndGet();
        return new Reply(204, Map.of(), "");
    }

    private Reply counts() {
        return Reply.json(
                200,
                Map.of(
                        "tokens",
                        tokens.issued(),
                        "unauthorized",
                        unauthorized.get(),
                        "created",
                        created.get(),
                        "deleted",
                        deleted.get()));
    }

    private static Reply note(int status, long id, String title) {
        return Reply.json(status, Map.of("id", id, "title", title));
    }

    private static long id(Request request) {
        String last = request.uri().getPath().substring("/notes/".length());
        return last.matches("\\d{1,18}") ? Long.parseLong(last) : 0;
    }

    private static Reply notFound() {
        return Reply.json(404, Map.of("error", "There is no such note"));
    }
}
