package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Call;
import dev.proofload.grpc.Expectation;
import dev.proofload.grpc.Reply;
import dev.proofload.grpc.jmeter.StreamFields.Action;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** One step on a stream that a user keeps open, as one sample. */
public final class GrpcStreamStep extends GrpcSampler {
    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return StreamFields.FORM;
    }

    @Override
    public void check(Run run) {
        if (!StartValues.areKnown(this, StreamFields.STREAM, StreamFields.ACTION)) {
            return;
        }
        Action action = fields().get(StreamFields.ACTION);
        GrpcConnection.maskMetadata(run, this);
        fields().checkKnown(new Form(
                "",
                "",
                StreamFields.FORM.fields().stream()
                        .filter(field -> matters(field, action))
                        .toList()));
        if (StreamFields.READING.contains(action)) {
            ElementChecks.check(run, this);
        }
        Optional<GrpcStreamStep> opener = action == Action.OPEN ? Optional.of(this) : onlyOpener();
        opener.flatMap(step -> Preflight.method(run, step).map(step::streaming)).ifPresent(rpc -> {
            if (StreamFields.SENDING.contains(action)) {
                Preflight.request(run, this, rpc);
            }
            if (StreamFields.READING.contains(action)) {
                Preflight.expectation(this, rpc);
            }
        });
    }

    @Override
    @Nullable
    SampleResult perform(Client client, Parts from) {
        String name = fields().get(StreamFields.STREAM);
        Action action = fields().get(StreamFields.ACTION);
        Optional<Client.OpenStream> stream = client.stream(name);
        if (action == Action.OPEN) {
            return stream.filter(open -> !open.call().isSpent()).isPresent() ? null : open(client, from, name);
        }
        if (action == Action.CANCEL) {
            client.forget(name);
            return null;
        }
        if (stream.isEmpty()) {
            return startResult()
                    .fail(
                            client.wasCutOff(name) ? ErrorKind.CONNECTION_RESET : ErrorKind.OTHER,
                            "NO_STREAM",
                            "The stream \"" + name
                                    + "\" is not open. It has ended, or no step has opened it under this name.");
        }
        GrpcResult result = step(action, stream.get(), from, client);
        if (stream.get().call().isOver()) {
            client.ended(name, result);
        }
        return result;
    }

    private SampleResult open(Client client, Parts from, String name) {
        Parts.Sending sending = from.sending(client.callSettings());
        Client.Server server = client.server(sending.settings());
        Rpc rpc = streaming(from.method(server.schema()));
        Requests requests = from.requests(rpc);
        Optional<Duration> deadline = fields().get(StreamFields.DEADLINE);
        Reply reply = new Reply(rpc, Expectation.OK);

        GrpcResult result = new GrpcResult(getName(), requests.shown(), sending.shownMetadata());
        Call call = server.channel().get().openStream(rpc, sending.settings(), deadline);
        call.awaitOpen(reply);
        call.send(requests.messages(), 1, 0, reply);
        if (!rpc.streamsRequests()) {
            call.halfClose();
        }
        result.finish(reply, true);
        client.meters().opened();
        client.meters().count(reply);
        client.keep(name, new Client.OpenStream(rpc, call));
        if (call.isOver()) {
            client.ended(name, result);
        }
        return result;
    }

    private GrpcResult step(Action action, Client.OpenStream stream, Parts from, Client client) {
        Rpc rpc = stream.rpc();
        Call call = stream.call();
        boolean sends = StreamFields.SENDING.contains(action);
        if (sends && !rpc.streamsRequests()) {
            throw new BadInputException(rpc.name() + " takes its one request when it is opened.")
                    .at(FieldValues.place(this, StreamFields.ACTION));
        }
        Requests requests = sends ? from.requests(rpc) : new Requests(List.of(), rpc.name());
        if (sends && requests.messages().isEmpty()) {
            throw Parsers.unexpected("", "a message to send, such as {}")
                    .at(FieldValues.place(this, StreamFields.REQUEST));
        }
        long count = matters(StreamFields.COUNT, action) ? fields().get(StreamFields.COUNT) : 0;
        Reply reply = new Reply(rpc, StreamFields.READING.contains(action) ? from.expectation(rpc) : Expectation.OK);
        call.allow(fields().get(CallFields.TIMEOUT));

        GrpcResult result = new GrpcResult(getName(), requests.shown(), "");
        call.send(requests.messages(), 1, count, reply);
        if (action == Action.CLOSE) {
            call.halfClose();
            call.finish(reply);
        } else if (count > 0) {
            call.receive(count, reply);
        }
        result.finish(reply, true);
        if (reply.status().isOk() && reply.sent() < requests.messages().size()) {
            result.fail(ErrorKind.ASSERTION, "OK", "The server had ended the stream before all requests were sent.");
            call.cancel();
        }
        client.meters().count(reply);
        if (StreamFields.READING.contains(action)) {
            from.checks().apply(result);
        }
        return result;
    }

    /** The step whose method this one's messages belong to, where the plan leaves no doubt. */
    private Optional<GrpcStreamStep> onlyOpener() {
        String name = fields().get(StreamFields.STREAM);
        List<GrpcStreamStep> openers = RunningPlan.current().inScopeOf(this, GrpcStreamStep.class).stream()
                .filter(step -> StartValues.areKnown(step, StreamFields.STREAM, StreamFields.ACTION))
                .filter(step -> FieldValues.read(step, StreamFields.ACTION) == Action.OPEN
                        && FieldValues.read(step, StreamFields.STREAM).equals(name))
                .toList();
        return openers.size() == 1 ? Optional.of(openers.get(0)) : Optional.empty();
    }

    private Rpc streaming(Rpc rpc) {
        if (rpc.isUnary()) {
            throw new BadInputException(rpc.name() + " is unary, so it has no stream. Use a gRPC Call.")
                    .at(FieldValues.place(this, StreamFields.METHOD));
        }
        return rpc;
    }

    private static boolean matters(Field<?> field, Action action) {
        Field.Visibility when = field.visibility();
        return when == null || when.values().contains(action.toString());
    }
}
