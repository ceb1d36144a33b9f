package dev.proofload.atomicity.protocol;

import dev.proofload.atomicity.check.Write;
import dev.proofload.grpc.Reply;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import dev.proofload.stores.read.GrpcServer;
import dev.proofload.stores.read.Template;
import io.grpc.Status;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Drives a participant's own Prepare, Commit and Abort methods. It holds no state, so users share it. */
final class GrpcDriver implements Driver {
    /** These say that the call failed, not that the participant decided anything. */
    private static final Set<Status.Code> NO_ANSWER = EnumSet.of(
            Status.Code.CANCELLED,
            Status.Code.DEADLINE_EXCEEDED,
            Status.Code.UNAVAILABLE,
            Status.Code.UNIMPLEMENTED,
            Status.Code.UNAUTHENTICATED,
            Status.Code.PERMISSION_DENIED,
            Status.Code.RESOURCE_EXHAUSTED);

    private final GrpcServer server;
    private final List<String> methods;
    private final Template prepare;
    private final Template decision;
    private final Optional<Pattern> no;

    GrpcDriver(Settings connection, GrpcServer server) {
        this.server = server;
        methods = methods(connection);
        prepare = Template.of(DrivenParticipant.template(connection, DriverFields.PREPARE_REQUEST, "value"));
        decision = Template.of(DrivenParticipant.template(connection, DriverFields.DECISION_REQUEST, "transaction"));
        no = connection.get(DriverFields.NO);
    }

    /** Prepare, commit, abort. */
    static List<String> methods(Settings connection) {
        return Stream.of(DriverFields.PREPARE_METHOD, DriverFields.COMMIT_METHOD, DriverFields.ABORT_METHOD)
                .map(field -> method(connection, field))
                .toList();
    }

    static String method(Settings connection, Field<String> field) {
        String name = connection.get(field).strip();
        return name.contains("/") ? name : connection.get(DriverFields.SERVICE).strip() + "/" + name;
    }

    @Override
    public Answer prepare(String transaction, Write write, boolean rival) throws IOException {
        String request = prepare.fill(
                name -> StringEscapeUtils.escapeJson(name.equals("transaction") ? transaction : write.named(name)));
        Reply reply = rival ? server.call(methods.get(0), request, RIVAL_WAIT) : server.call(methods.get(0), request);
        return rival && reply.status().getCode() == Status.Code.DEADLINE_EXCEEDED
                ? new Answer(false, "still waiting")
                : answer(reply);
    }

    @Override
    public Answer commit(String transaction) throws IOException {
        return answer(server.call(methods.get(1), decision.fill(name -> transaction)));
    }

    @Override
    public Answer abort(String transaction) throws IOException {
        return answer(server.call(methods.get(2), decision.fill(name -> transaction)));
    }

    private Answer answer(Reply reply) throws IOException {
        if (reply.status().isOk()) {
            String json = reply.json();
            return new Answer(no.filter(refusal -> refusal.matcher(json).find()).isEmpty(), json);
        }
        String status = reply.status().getCode() + ": " + reply.message();
        if (NO_ANSWER.contains(reply.status().getCode())) {
            throw new IOException(status + (status.startsWith("DEADLINE") ? " (timed out)" : ""));
        }
        return new Answer(false, status);
    }
}
