package dev.proofload.grpc.schema;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One method of a schema, which turns its requests from JSON and its responses into it. Immutable. */
public final class Rpc {
    private final MethodDescriptor method;
    private final ProtoJson json;
    private final String name;

    Rpc(MethodDescriptor method, ProtoJson json) {
        this.method = method;
        this.json = json;
        this.name = method.getService().getFullName() + "/" + method.getName();
    }

    /** As {@code package.Service/Method}. */
    public String name() {
        return name;
    }

    public boolean streamsRequests() {
        return method.isClientStreaming();
    }

    public boolean streamsResponses() {
        return method.isServerStreaming();
    }

    public boolean isUnary() {
        return !streamsRequests() && !streamsResponses();
    }

    /**
     * The text's messages, encoded. A stream of requests is an array, or objects one after another. Any other method
     * takes exactly one, and blank text is the empty message. Throws {@link BadInputException}.
     */
    public List<byte[]> encode(String text) {
        return encode(text, doubt -> {});
    }

    /** {@code doubts} is told, in sentences, of each bytes field whose Base64 may have been meant as text. */
    public List<byte[]> encode(String text, Consumer<String> doubts) {
        List<String> messages = JsonText.split(text, streamsRequests());
        if (!streamsRequests() && messages.size() > 1) {
            throw new BadInputException("found " + messages.size() + " messages, but " + name + " takes one.");
        }
        List<byte[]> encoded = new ArrayList<>(messages.size());
        for (String message : messages.isEmpty() && !streamsRequests() ? List.of("{}") : messages) {
            encoded.add(json.encode(method.getInputType(), message, doubts));
        }
        return encoded;
    }

    /** Checks a request whose values are not known yet. */
    public void checkRequestNames(String text) {
        FieldNames.checkTemplate(method.getInputType(), text);
    }

    /** Checks an expectation whose values are not known yet. */
    public void checkResponseNames(String text) {
        FieldNames.checkTemplate(method.getOutputType(), text);
    }

    /** With default values. Throws {@link UncheckedIOException} when the bytes are no such message. */
    public String responseJson(byte[] response) {
        return json.print(ProtoJson.decode(method.getOutputType(), response));
    }

    /** A request with every field, to be filled in. */
    public String skeleton() {
        return Skeleton.of(method.getInputType(), streamsRequests());
    }

    public ProtoJson json() {
        return json;
    }

    public Descriptor responseType() {
        return method.getOutputType();
    }
}
