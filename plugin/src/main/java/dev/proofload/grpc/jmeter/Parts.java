package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Expectation;
import dev.proofload.grpc.MetadataText;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.UserSecrets;
import io.grpc.Status;
import java.util.List;
import java.util.Set;
import org.apache.jmeter.testelement.TestElement;

/** The parts of a call as one user's copy of a sampler has them. Ask for each once per sample, on that user's thread. */
final class Parts {
    record Sending(CallSettings settings, String shownMetadata) {}

    private final TestElement sampler;
    private final Requests.Constants constants = Requests.Constants.of(RunBinding.current());
    private final Remembered<Rpc> method;
    private final Remembered<Requests> requests;
    private final Remembered<Sending> sending;
    private final Remembered<Expectation> expectation;

    Parts(TestElement sampler) {
        this.sampler = sampler;
        this.method = new Remembered<>(sampler, List.of(CallFields.METHOD));
        this.requests = new Remembered<>(sampler, List.of(CallFields.REQUEST));
        this.sending = new Remembered<>(sampler, List.of(CallFields.METADATA, CallFields.TIMEOUT));
        this.expectation = new Remembered<>(sampler, List.of(CallFields.EXPECT_STATUS, CallFields.EXPECT));
    }

    Rpc method(Schema from) {
        return method.get(from, (fields, schema) -> {
            String name = fields.get(CallFields.METHOD);
            return Remembered.at(sampler, CallFields.METHOD, () -> schema.method(name));
        });
    }

    Requests requests(Rpc from) {
        return requests.get(from, (fields, rpc) -> {
            String text = fields.get(CallFields.REQUEST);
            return Remembered.at(sampler, CallFields.REQUEST, () -> constants.orEncode(rpc, text));
        });
    }

    Sending sending(CallSettings from) {
        return sending.get(from, (fields, common) -> {
            CallSettings settings =
                    common.withMore(fields.get(CallFields.METADATA)).withTimeout(fields.get(CallFields.TIMEOUT));
            UserSecrets.learnHeaders(MetadataText.print(settings.metadata(), false));
            return new Sending(settings, MetadataText.print(settings.metadata(), true));
        });
    }

    Expectation expectation(Rpc from) {
        return expectation.get(from, (fields, rpc) -> {
            Set<Status.Code> statuses = fields.get(CallFields.EXPECT_STATUS);
            return Remembered.at(
                    sampler, CallFields.EXPECT, () -> Expectation.of(rpc, statuses, fields.get(CallFields.EXPECT)));
        });
    }
}
