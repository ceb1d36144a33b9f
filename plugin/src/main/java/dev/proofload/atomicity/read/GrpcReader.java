package dev.proofload.atomicity.read;

import dev.proofload.atomicity.check.Write;
import dev.proofload.grpc.Reply;
import dev.proofload.run.Run;
import dev.proofload.settings.Parsers;
import io.grpc.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Reads over gRPC. To a look-up, NOT_FOUND means absent. */
final class GrpcReader implements Reader {
    private final Replies replies;
    private final String method;
    private final GrpcServer server;

    GrpcReader(Declared declared, List<Query> queries, Run run) {
        replies = new Replies(declared, queries);
        method = Parsers.required("a method, as package.Service/Method").apply(declared.get(ParticipantFields.METHOD));
        server = new GrpcServer(declared, List.of(method), run);
    }

    @Override
    public void fetch(Query query, List<Write> writes, Found into) throws IOException {
        Reply reply = server.call(method, StringUtils.defaultIfEmpty(query.filledJson(writes), "{}"));
        if (reply.status().isOk()) {
            replies.read(new ByteArrayInputStream(reply.json().getBytes(StandardCharsets.UTF_8)), query, writes, into);
            // Of a long stream only the first messages are kept.
            into.announceSize(reply.received() > 1 ? reply.received() : 0);
        } else if (reply.status().getCode() != Status.Code.NOT_FOUND || query.mode() != Query.Mode.LOOK_UP) {
            throw new IOException(reply.status().getCode() + ": " + reply.message());
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
