package dev.proofload.grpc.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.UninitializedMessageException;
import com.google.protobuf.util.JsonFormat;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Proto JSON for one schema, whose types an {@code Any} may hold. Safe for any thread. */
public final class ProtoJson {
    /** Protobuf escapes these for the sake of HTML, which would hide them from an assertion on the text. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u00(2[67]|3[cde])|\\\\)");

    private final MessageTypes types;
    private final Map<Descriptor, Boolean> holdsBytes = new ConcurrentHashMap<>();

    ProtoJson(MessageTypes types) {
        this.types = types;
    }

    /** Throws {@link UncheckedIOException} when the bytes are no such message. */
    public static Message decode(Descriptor type, byte[] bytes) {
        try {
            return DynamicMessage.parseFrom(type, bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException("The response is no " + type.getFullName() + ": " + e.getMessage(), e);
        }
    }

    /** With default values. An {@code Any} of a type that the schema lacks shows only that type's name. */
    public String print(Message message) {
        try {
            Set<String> unknown = new TreeSet<>();
            findUnknownTypes(message, unknown);
            String text = JsonFormat.printer()
                    .usingTypeRegistry(unknown.isEmpty() ? types.registry() : registryWith(unknown))
                    .alwaysPrintFieldsWithNoPresence()
                    .print(message);
            return ESCAPE.matcher(text)
                    .replaceAll(escape ->
                            escape.group(1) == null ? "$0" : Character.toString(Integer.parseInt(escape.group(1), 16)));
        } catch (InvalidProtocolBufferException | DescriptorValidationException | IllegalArgumentException e) {
            throw new UncheckedIOException("The response has no JSON form: " + e.getMessage(), new IOException(e));
        }
    }

    /** Why a part of the message is left out of its JSON, if one is. */
    public Optional<String> whyUnreadable(Message message) {
        Set<String> unknown = new TreeSet<>();
        try {
            findUnknownTypes(message, unknown);
        } catch (InvalidProtocolBufferException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
        return unknown.stream().findFirst().map(types::whyLacking);
    }

    MessageTypes types() {
        return types;
    }

    byte[] encode(Descriptor type, String text, Consumer<String> doubts) {
        Message message = parse(
                type,
                text,
                field -> doubts.accept(field.getFullName() + " holds bytes, so its string was decoded as Base64. "
                        + BytesValues.HOW_TO_SEND_TEXT));
        if (!message.isInitialized()) {
            throw new BadInputException(
                    type.getFullName() + " requires " + message.getInitializationErrorString() + ".");
        }
        return message.toByteArray();
    }

    /** The message may lack required fields. */
    Message parse(Descriptor type, String text) {
        return parse(type, text, field -> {});
    }

    private Message parse(Descriptor type, String text, Consumer<FieldDescriptor> maybeText) {
        String standard = text;
        if (holdsBytes.computeIfAbsent(type, absent -> holdsBytes(type, new HashSet<>()))) {
            BytesValues bytes = new BytesValues(maybeText);
            JsonNode tree = new JsonValues(types, bytes).message(type, JsonText.tree(text), "");
            standard = bytes.changedAny() ? tree.toString() : text;
        }
        try {
            return merge(type, standard);
        } catch (InvalidProtocolBufferException | UninitializedMessageException e) {
            // Protobuf does not say which field it stumbled over.
            new JsonValues(types, this::checkAlone).message(type, JsonText.tree(standard), "");
            throw new BadInputException(
                    Parsers.unexpected(text, "a " + type.getFullName()).getMessage() + " " + e.getMessage(), e);
        }
    }

    private Message merge(Descriptor type, String text) throws InvalidProtocolBufferException {
        DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
        JsonFormat.parser().usingTypeRegistry(types.registry()).merge(text, message);
        return message.buildPartial();
    }

    private JsonNode checkAlone(FieldDescriptor field, JsonNode value, String path) {
        if (value.isNull()) {
            return value;
        }
        Descriptor owner = field.getContainingType();
        try {
            merge(owner, (FieldNames.hasOwnJson(owner) ? value : JsonText.alone(field, value)).toString());
            return value;
        } catch (InvalidProtocolBufferException | UninitializedMessageException e) {
            String found = value.isTextual() ? value.asText() : value.toString();
            String message = field.getType() == FieldDescriptor.Type.BYTES
                    ? Parsers.unexpected(found, "Base64, since the field holds bytes")
                                    .getMessage() + " " + BytesValues.HOW_TO_SEND_TEXT
                    : Parsers.unexpected(found, "a value for " + field.getFullName())
                                    .getMessage() + " " + e.getMessage();
            throw new BadInputException(message, e).at(path.isEmpty() ? field.getFullName() : path);
        }
    }

    /** At any depth. An Any does, so its type is always looked up before it is parsed. */
    private static boolean holdsBytes(Descriptor type, Set<Descriptor> seen) {
        return seen.add(type)
                && type.getFields().stream()
                        .anyMatch(field -> field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
                                ? holdsBytes(field.getMessageType(), seen)
                                : field.getType() == FieldDescriptor.Type.BYTES);
    }

    private void findUnknownTypes(Object value, Set<String> unknown) throws InvalidProtocolBufferException {
        if (value instanceof List<?> values) {
            for (Object each : values) {
                findUnknownTypes(each, unknown);
            }
        } else if (value instanceof Message message) {
            Descriptor type = message.getDescriptorForType();
            if (!JsonValues.isAny(type)) {
                findUnknownTypes(List.copyOf(message.getAllFields().values()), unknown);
                return;
            }
            String name = MessageTypes.nameIn((String) message.getField(type.findFieldByNumber(1)));
            Descriptor held = types.find(name).orElse(null);
            if (held != null) {
                findUnknownTypes(
                        DynamicMessage.parseFrom(held, (ByteString) message.getField(type.findFieldByNumber(2))),
                        unknown);
            } else if (!name.isEmpty()) {
                unknown.add(name);
            }
        }
    }

    private JsonFormat.TypeRegistry registryWith(Set<String> unknown) throws DescriptorValidationException {
        JsonFormat.TypeRegistry.Builder wider =
                JsonFormat.TypeRegistry.newBuilder().add(types.all());
        for (String name : unknown) {
            int dot = name.lastIndexOf('.');
            FileDescriptorProto.Builder file =
                    FileDescriptorProto.newBuilder().setName(name).setPackage(name.substring(0, Math.max(0, dot)));
            file.addMessageTypeBuilder().setName(name.substring(dot + 1));
            wider.add(FileDescriptor.buildFrom(file.build(), new FileDescriptor[0])
                    .getMessageTypes());
        }
        return wider.build();
    }
}
