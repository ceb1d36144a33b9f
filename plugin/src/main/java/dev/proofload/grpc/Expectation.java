package dev.proofload.grpc;

import com.google.protobuf.Descriptors.Descriptor;
import dev.proofload.grpc.schema.Fragment;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.settings.Parsers;
import io.grpc.Status;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What counts as success. Immutable.
 *
 * @param fragments JSON that the responses must contain or, when OK is not among the statuses, the error must
 * @param inOrder whether each fragment needs a message of its own, in order; otherwise every message needs the one
 */
public record Expectation(Set<Status.Code> statuses, List<Fragment> fragments, boolean inOrder) {
    public static final Expectation OK = new Expectation(Set.of(Status.Code.OK), List.of(), false);

    /** Blank JSON expects only the status. Throws {@link BadInputException}. */
    public static Expectation of(Rpc rpc, Set<Status.Code> statuses, String json) {
        if (json.isBlank()) {
            return new Expectation(statuses, List.of(), false);
        }
        boolean ofResponses = statuses.contains(Status.Code.OK);
        boolean inOrder = ofResponses && rpc.streamsResponses() && json.strip().startsWith("[");
        Descriptor type = ofResponses ? rpc.responseType() : com.google.rpc.Status.getDescriptor();
        return new Expectation(statuses, Fragment.parse(rpc.json(), type, json, inOrder), inOrder);
    }

    /** Names split by commas, such as {@code OK, NOT_FOUND}. */
    public static Set<Status.Code> parseStatuses(String text) {
        Function<String, Status.Code> name = Parsers.oneOf(List.of(Status.Code.values()));
        return EnumSet.copyOf(Stream.of(text.split(",", -1)).map(name).toList());
    }

    boolean checksResponses() {
        return !fragments.isEmpty() && statuses.contains(Status.Code.OK);
    }
}
