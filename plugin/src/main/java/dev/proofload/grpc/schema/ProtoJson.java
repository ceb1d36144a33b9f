package dev.proofload.grpc.schema;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.UninitializedMessageException;
import com.google.protobuf.util.JsonFormat;
import com.google.rpc.ErrorDetailsProto;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Proto JSON for one schema, whose types an {@code Any} may hold. Immutable. */
public final class ProtoJson {
    /** Protobuf escapes these for the sake of HTML, which would hide them from an assertion on the text. */
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u00(2[67]|3[cde])|\\\\)");

    private final List<Descriptor> types;
    private final JsonFormat.TypeRegistry registry;
    private final JsonFormat.Parser parser;

    ProtoJson(List<FileDescriptor> files) {
        types = Stream.of(files, ProtoFiles.WELL_KNOWN, List.of(ErrorDetailsProto.getDescriptor()))
                .flatMap(List::stream)
                .flatMap(file -> file.getMessageTypes().stream())
                .toList();
        registry = JsonFormat.TypeRegistry.newBuilder().add(types).build();
        parser = JsonFormat.parser().usingTypeRegistry(registry);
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
                    .usingTypeRegistry(unknown.isEmpty() ? registry : registryWith(unknown))
                    .alwaysPrintFieldsWithNoPresence()
                    .print(message);
            return ESCAPE.matcher(text)
                    .replaceAll(escape ->
                            escape.group(1) == null ? "$0" : Character.toString(Integer.parseInt(escape.group(1), 16)));
        } catch (InvalidProtocolBufferException | DescriptorValidationException | IllegalArgumentException e) {
            throw new UncheckedIOException("The response has no JSON form: " + e.getMessage(), new IOException(e));
        }
    }

    byte[] encode(Descriptor type, String text) {
        Message message = parse(type, text);
        if (!message.isInitialized()) {
            throw new BadInputException(
                    type.getFullName() + " requires " + message.getInitializationErrorString() + ".");
        }
        return message.toByteArray();
    }

    /** The message may lack required fields. */
    Message parse(Descriptor type, String text) {
        DynamicMessage.Builder message = DynamicMessage.newBuilder(type);
        try {
            parser.merge(text, message);
            return message.buildPartial();
        } catch (InvalidProtocolBufferException | UninitializedMessageException e) {
            FieldNames.check(type, JsonText.tree(text));
            throw new BadInputException(
                    Parsers.unexpected(text, "a " + type.getFullName()).getMessage() + " " + e.getMessage(), e);
        }
    }

    private void findUnknownTypes(Object value, Set<String> unknown) throws InvalidProtocolBufferException {
        if (value instanceof List<?> values) {
            for (Object each : values) {
                findUnknownTypes(each, unknown);
            }
        } else if (value instanceof Message message) {
            Descriptor type = message.getDescriptorForType();
            if (!type.getFullName().equals("google.protobuf.Any")) {
                findUnknownTypes(List.copyOf(message.getAllFields().values()), unknown);
                return;
            }
            String name = StringUtils.substringAfterLast((String) message.getField(type.findFieldByNumber(1)), "/");
            Descriptor held = registry.find(name);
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
                JsonFormat.TypeRegistry.newBuilder().add(types);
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
