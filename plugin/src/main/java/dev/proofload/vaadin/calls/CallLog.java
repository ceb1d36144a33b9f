package dev.proofload.vaadin.calls;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.net.ExchangeStats;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.WebClient;
import dev.proofload.vaadin.protocol.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Appends the calls that pass through one user's transport to a file, one on each line. */
public final class CallLog implements Transport {
    /** The JMeter property that names the file, which must exist. It is for a run with one user. */
    public static final String PROPERTY = "proofload.vaadinCalls";

    private static final ObjectMapper JSON = new ObjectMapper();

    private final CallReader reader = new CallReader();
    private final Transport transport;
    private final Path file;
    private final Supplier<String> step;
    private final UnaryOperator<String> mask;

    public CallLog(Transport transport, Path file, Supplier<String> step, UnaryOperator<String> mask) {
        this.transport = transport;
        this.file = file;
        this.step = step;
        this.mask = mask;
    }

    public static List<ServerCall> read(Path file) throws IOException {
        try (MappingIterator<ServerCall> calls =
                JSON.readerFor(ServerCall.class).readValues(file.toFile())) {
            return calls.readAll();
        }
    }

    @Override
    public Response send(Request request) throws NetFailure {
        if (request.purpose() == Purpose.UIDL) {
            write(String.valueOf(request.shownBody()));
        }
        Response response = transport.send(request);
        if (request.purpose() == Purpose.INIT) {
            reader.load(response.body());
        } else if (request.purpose() == Purpose.UIDL) {
            reader.receive(response.body());
        }
        return response;
    }

    @Override
    public void notePush(URI url, String sent, byte[] received) {
        if (sent.isEmpty()) {
            reader.receive(received);
        } else {
            write(sent);
        }
        transport.notePush(url, sent, received);
    }

    private void write(String message) {
        try {
            for (ServerCall call : reader.read(message, step.get())) {
                ServerCall masked = new ServerCall(
                        call.place(), call.message(), call.typedInto(), call.content(), mask.apply(call.text()));
                Files.writeString(file, JSON.writeValueAsString(masked) + "\n", StandardOpenOption.APPEND);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void clearCookies() {
        transport.clearCookies();
    }

    @Override
    public @Nullable WebClient pushClient() {
        return transport.pushClient();
    }

    @Override
    public WebRequest pushRequest(URI url) {
        return transport.pushRequest(url);
    }

    @Override
    public void notePushConnection(ExchangeStats stats) {
        transport.notePushConnection(stats);
    }
}
