package dev.proofload.services.readings;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.services.Options;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import dev.proofload.services.web.WebService;
import dev.proofload.services.web.WrongAnswers;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A plain HTTP target that takes sensor readings, and lists the latest. Safe for any thread. */
public final class Readings {
    private static final int KEPT = 100;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Deque<Reading> latest = new ArrayDeque<>();
    private final WrongAnswers wrong;
    private long lastId;

    record Reading(long id, long sensorId, double temperature) {}

    private Readings(WrongAnswers wrong) {
        this.wrong = wrong;
    }

    public static void start(Options options) throws IOException {
        WebService web = new WebService();
        Readings readings = new Readings(new WrongAnswers(options, web));
        web.on("POST", "/", readings::take)
                .on("GET", "/", request -> readings.answer(Reply.json(200, readings.list())))
                .listen(options.number("port", 8084), WebService.FEW_WORKERS);
    }

    private Reply take(Request request) {
        try {
            JsonNode reading = JSON.readTree(request.body());
            if (!reading.path("sensorId").isIntegralNumber()
                    || !reading.path("temperature").isNumber()) {
                return Reply.text(400, "A reading needs a sensorId and a temperature.");
            }
            keep(reading.path("sensorId").asLong(), reading.path("temperature").asDouble());
            return answer(Reply.text(200, "Data received."));
        } catch (JsonProcessingException e) {
            return Reply.text(400, "The body is not JSON.");
        }
    }

    private Reply answer(Reply right) {
        return wrong.isDue() ? Reply.text(200, "Something went wrong.") : right;
    }

    private synchronized void keep(long sensorId, double temperature) {
        latest.add(new Reading(++lastId, sensorId, temperature));
        if (latest.size() > KEPT) {
            latest.remove();
        }
    }

    private synchronized List<Reading> list() {
        return List.copyOf(latest);
    }
}
