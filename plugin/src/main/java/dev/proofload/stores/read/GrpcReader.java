package dev.proofload.stores.read;

import dev.proofload.grpc.Reply;
import dev.proofload.run.RunContext;
import dev.proofload.settings.Parsers;
import io.grpc.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Reads over gRPC. To a look-up, NOT_FOUND means absent. */
final class GrpcReader implements Reader {
    private final ReplyEntries replies;
    private final String method;
    private final GrpcServer server;

    GrpcReader(DeclaredParticipant declared, List<Query> queries, RunContext run) {
        replies = new ReplyEntries(declared, queries);
        method = Parsers.required("a method, as package.Service/Method").apply(declared.get(ParticipantFields.METHOD));
        server = new GrpcServer(declared, List.of(method), run);
    }

    @Override
    public void fetch(Query query, List<? extends Subject> subjects, Entries into) throws IOException {
        String request = StringUtils.defaultIfEmpty(query.filledJson(subjects), "{}");
        if (query.mode() == Query.Mode.LOOK_UP) {
            read(server.call(method, request), query, subjects, into);
        } else {
            server.read(method, request, reply -> read(reply, query, subjects, into));
        }
    }

    private void read(Reply reply, Query query, List<? extends Subject> subjects, Entries into) throws IOException {
        if (reply.status().isOk()) {
            replies.read(
                    new ByteArrayInputStream(reply.json().getBytes(StandardCharsets.UTF_8)), query, subjects, into);
        } else if (reply.status().getCode() != Status.Code.NOT_FOUND || query.mode() != Query.Mode.LOOK_UP) {
            throw new IOException(reply.status().getCode() + ": " + reply.message());
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
