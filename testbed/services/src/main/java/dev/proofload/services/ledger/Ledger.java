package dev.proofload.services.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.services.Options;
import dev.proofload.services.store.Faults;
import dev.proofload.services.store.Faults.Fault;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import dev.proofload.services.web.WebService;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;

/**
 * Records by id, which outlive the process in a file. Each is handed to the kernel before it is acknowledged, and that is
 * enough against a kill. The planted fault keeps the newest in memory only, so any kill loses some. One lock guards it all.
 */
public final class Ledger {
    private static final int BUFFERED = 20;
    private static final int MOST = 1_000_000;
    private static final String WORD = "[\\w.-]{1,64}";

    private final Map<String, String> values = new HashMap<>();
    private final Queue<String> unwritten = new ArrayDeque<>();
    private final OutputStream file;
    private final Faults faults;

    private Ledger(Path path, Faults faults) throws IOException {
        this.faults = faults;
        file = new FileOutputStream(path.toFile(), true);
        for (String line : Files.readAllLines(path)) {
            String[] words = line.split(" ", -1);
            // A kill can cut the last line short, so a whole one ends with a dot.
            if (words.length == 3 && words[2].equals(".")) {
                values.put(words[0], words[1]);
            }
        }
        file.write('\n');
    }

    public static void start(Options options) throws IOException {
        WebService web = new WebService();
        Ledger ledger = new Ledger(Path.of(options.text("file", "ledger.txt")), Faults.of(options, web));
        web.on("POST", "/records", ledger::write)
                .on("GET", "/records/*", ledger::read)
                .on("GET", "/demo/counts", request -> ledger.counts())
                .listen(options.number("port", 8090), WebService.FEW_WORKERS);
    }

    private synchronized Reply write(Request request) throws IOException {
        JsonNode record = request.json();
        String id = record.path("id").asText();
        String value = record.path("value").asText();
        if (!id.matches(WORD) || !value.matches(WORD)) {
            return Reply.json(400, Map.of("error", "An id and a value have 1 to 64 letters, digits, dots or dashes"));
        }
        if (values.size() >= MOST) {
            return Reply.json(409, Map.of("error", "The ledger is full"));
        }
        unwritten.add(id + " " + value + " .\n");
        while (unwritten.size() > (faults.isPlanted(Fault.WRITE_BEHIND) ? BUFFERED : 0)) {
            file.write(unwritten.remove().getBytes(UTF_8));
        }
        values.put(id, value);
        return Reply.json(201, Map.of("id", id));
    }

    private synchronized Reply read(Request request) {
        String id = request.lastSegment();
        return values.containsKey(id)
                ? Reply.json(200, Map.of("id", id, "value", values.get(id)))
                : Reply.json(404, Map.of("error", "There is no such record"));
    }

    private synchronized Reply counts() {
        return Reply.json(200, Map.of("records", values.size()));
    }
}
