package dev.proofload.stores.read;

import dev.proofload.net.NetFailure;
import dev.proofload.net.client.ServerAccess;
import dev.proofload.run.RunContext;
import dev.proofload.settings.BadInputException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Fetches what one participant holds. Making one sends nothing. Several threads call it at once. */
public interface Reader extends AutoCloseable {
    /** Throws when the participant cannot be read. A listing is asked with no subjects. */
    void fetch(Query query, List<? extends Subject> subjects, Entries into) throws Exception;

    /** Throws {@link BadInputException} for a declaration that cannot be used. */
    static Reader open(DeclaredParticipant declared, List<Query> queries, RunContext run, ServerAccess access) {
        ParticipantFields.FORM.fields().forEach(declared::get);
        return switch (declared.get(ParticipantFields.TYPE)) {
            case HTTP -> new HttpReader(declared, queries, access);
            case GRPC -> new GrpcReader(declared, queries, run);
            case JDBC -> new JdbcReader(declared);
            case GROOVY -> new ScriptReader(declared);
        };
    }

    /** What {@link #fetch} threw, for a message. */
    static String describe(Exception failure) {
        NetFailure network = ExceptionUtils.throwableOfType(failure, NetFailure.class);
        return network == null ? ExceptionUtils.getRootCauseMessage(failure) : network.getMessage();
    }

    @Override
    default void close() {}
}
