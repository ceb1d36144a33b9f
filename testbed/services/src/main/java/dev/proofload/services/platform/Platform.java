package dev.proofload.services.platform;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.services.Options;
import dev.proofload.services.broker.Broker;
import dev.proofload.services.store.Faults;
import dev.proofload.services.store.Store;
import dev.proofload.services.store.StoreService;
import dev.proofload.services.web.Reply;
import dev.proofload.services.web.Request;
import dev.proofload.services.web.WebService;
import dev.proofload.services.web.WrongAnswers;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;

/**
 * A sensor platform in four builds, each the one before with a part added. {@code POST /} takes a reading and
 * {@code GET /} lists the latest. Safe for any thread.
 *
 * <ul>
 *   <li>direct: the HTTP server keeps the readings itself
 *   <li>rpc: it writes them to a store over gRPC
 *   <li>mqtt: sensors can also publish to a broker, from which a gateway posts to the server
 *   <li>2pc: the server writes to two stores by two-phase commit
 * </ul>
 */
public final class Platform {
    private static final int CAPACITY = 500_000;
    private static final int LISTED = 100;
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Predicate<Store.Reading> writer;
    private final WrongAnswers wrong;

    record Listed(int id, int sensorId, BigDecimal temperature) {}

    private Platform(Predicate<Store.Reading> writer, WrongAnswers wrong) {
        this.writer = writer;
        this.wrong = wrong;
    }

    public static void start(Options options) throws Exception {
        String build = options.text("build", "2pc");
        int port = options.number("port", 8084);
        int mqttPort = options.number("mqttPort", 1884);
        int portA = options.number("storeA", 50061);
        int portB = options.number("storeB", 50062);
        WebService web = new WebService();
        Faults faults = Faults.of(options, web);
        Store first = new Store(CAPACITY, faults);
        Predicate<Store.Reading> writer = switch (build) {
            case "direct" -> reading -> first.create(reading).isPresent();
            case "rpc", "mqtt" -> serve(first, portA)::create;
            case "2pc" ->
                new Coordinator(serve(first, portA), serve(new Store(CAPACITY, faults), portB), faults)::write;
            default ->
                throw new IllegalArgumentException("--build is " + build + ", expected direct, rpc, mqtt or 2pc");
        };
        if (build.equals("mqtt") || build.equals("2pc")) {
            Broker.listen(mqttPort, 0);
            Gateway.start(mqttPort, port);
        }
        Platform platform = new Platform(writer, new WrongAnswers(options, web));
        web.on("POST", "/", platform::take)
                .on("GET", "/", request -> platform.answer(Reply.json(200, latest(first))))
                .listen(port, WebService.FEW_WORKERS);
    }

    private static StoreClient serve(Store store, int port) throws IOException {
        new StoreService(store, () -> false).listen(port);
        return new StoreClient(port);
    }

    private static List<Listed> latest(Store store) {
        return store.latest(LISTED).stream()
                .map(row -> new Listed(
                        row.id(),
                        row.reading().sensorId(),
                        new BigDecimal(row.reading().temperature())))
                .toList();
    }

    private Reply take(Request request) {
        try {
            JsonNode reading = JSON.readTree(request.body());
            if (!reading.path("sensorId").isInt()
                    || !reading.path("temperature").isNumber()) {
                return Reply.text(400, "A reading needs a sensorId and a temperature.");
            }
            return writer.test(new Store.Reading(
                            reading.path("sensorId").asInt(),
                            reading.path("temperature").asText()))
                    ? answer(Reply.text(200, "Data received."))
                    : Reply.text(409, "Aborted.");
        } catch (JsonProcessingException e) {
            return Reply.text(400, "The body is not JSON.");
        }
    }

    private Reply answer(Reply right) {
        return wrong.isDue() ? Reply.text(200, "Something went wrong.") : right;
    }
}
