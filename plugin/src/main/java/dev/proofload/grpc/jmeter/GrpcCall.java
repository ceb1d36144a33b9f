package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Call;
import dev.proofload.grpc.Channel;
import dev.proofload.grpc.Reply;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.StartValues;
import dev.proofload.run.Run;
import org.apache.jmeter.samplers.SampleResult;

/** One whole call of any of the four kinds, as one sample. */
public final class GrpcCall extends GrpcSampler {
    private static final long serialVersionUID = 1L;

    @Override
    public void prepare(Run run) {
        EvaluatedText.compile(this, CallFields.METADATA, CallFields.REQUEST, CallFields.EXPECT);
        GrpcConnection.maskMetadata(run, this);
        StartValues.check(this, CallFields.FORM);
        Preflight.method(run, this).ifPresent(rpc -> {
            Preflight.request(run, this, rpc);
            Preflight.expectation(this, rpc);
        });
    }

    @Override
    SampleResult perform(Client client, Parts from) {
        Parts.Sending sending = from.sending(client.callSettings());
        Client.Server server = client.server(sending.settings());
        Rpc rpc = from.method(server.schema());
        Requests requests = from.requests(rpc);
        Reply reply = new Reply(rpc, from.expectation(rpc));
        long times = rpc.streamsRequests() ? FieldValues.read(this, CallFields.REPEAT) : 1;
        long most = rpc.streamsResponses()
                ? FieldValues.read(this, CallFields.STOP_AFTER).orElse(Call.UNTIL_THE_END)
                : Call.UNTIL_THE_END;
        Channel channel = server.channel().get();

        GrpcResult result = new GrpcResult(getName(), requests.shown(), sending.shownMetadata());
        interruptible(channel.start(rpc, sending.settings())).complete(requests.messages(), times, most, reply);
        result.finish(reply, !rpc.isUnary());
        if (!rpc.isUnary()) {
            client.meters().opened();
            client.meters().count(reply);
        }
        return result;
    }
}
