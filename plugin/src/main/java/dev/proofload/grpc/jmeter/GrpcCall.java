package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Call;
import dev.proofload.grpc.Channel;
import dev.proofload.grpc.Expectation;
import dev.proofload.grpc.MetadataText;
import dev.proofload.grpc.Reply;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.PreparedRequest;
import dev.proofload.run.Run;
import dev.proofload.settings.Form;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.jmeter.samplers.SampleResult;

/** One whole call of any of the four kinds, as one sample. */
public final class GrpcCall extends GrpcSampler implements PreparedRequest.Maker {
    private static final long serialVersionUID = 1L;

    @Override
    public Form form() {
        return CallFields.FORM;
    }

    @Override
    public void check(Run run) {
        GrpcConnection.maskMetadata(run, this);
        fields().checkKnown(CallFields.FORM);
        ElementChecks.check(run, this);
        Preflight.method(run, this).ifPresent(rpc -> {
            Preflight.request(run, this, rpc);
            Preflight.expectation(this, rpc);
        });
    }

    @Override
    SampleResult perform(Client client, Parts from) {
        return new ReadyCall(client, from, from.sending(client.callSettings())).send();
    }

    @Override
    public PreparedRequest prepareRequest(String keyHeader, String key) {
        Client client = nearest(GrpcConnection.class).client();
        Parts.Sending sending = parts().sending(client.callSettings());
        String name = keyHeader.toLowerCase(Locale.ROOT);
        if (!name.isEmpty() && !sending.settings().metadata().keys().contains(name)) {
            String line = name + ": " + key + "\n";
            sending = new Parts.Sending(
                    sending.settings().withMore(MetadataText.parse(line)), sending.shownMetadata() + line);
        }
        return new ReadyCall(client, parts(), sending);
    }

    private final class ReadyCall implements PreparedRequest {
        private final String label = getName();
        private final Client client;
        private final Parts from;
        private final Parts.Sending sending;
        private final Client.Server server;
        private final Rpc rpc;
        private final Requests requests;
        private final Expectation expectation;
        private final long times;
        private final long most;

        ReadyCall(Client client, Parts from, Parts.Sending sending) {
            this.client = client;
            this.from = from;
            this.sending = sending;
            server = client.server(sending.settings());
            rpc = from.method(server.schema());
            requests = from.requests(rpc);
            expectation = from.expectation(rpc);
            times = rpc.streamsRequests() ? fields().get(CallFields.REPEAT) : 1;
            most = rpc.streamsResponses()
                    ? fields().get(CallFields.STOP_AFTER).orElse(Call.UNTIL_THE_END)
                    : Call.UNTIL_THE_END;
        }

        @Override
        public SampleResult send() {
            return call(server.channel().get()).get();
        }

        @Override
        public Callable<Supplier<SampleResult>> copy() {
            Channel channel = server.channel().get();
            return () -> call(channel);
        }

        /** What it returns counts and checks the reply, which only the user's thread may do. */
        private Supplier<SampleResult> call(Channel channel) {
            Reply reply = new Reply(rpc, expectation);
            GrpcResult result = new GrpcResult(label, requests.shown(), sending.shownMetadata());
            channel.start(rpc, sending.settings()).complete(requests.messages(), times, most, reply);
            result.finish(reply, !rpc.isUnary());
            return () -> {
                if (!rpc.isUnary()) {
                    client.meters().opened();
                    client.meters().count(reply);
                }
                from.checks().apply(result);
                return result;
            };
        }
    }
}
