package dev.proofload.grpc.schema;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.EnumDescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.ServiceDescriptorProto;
import com.google.protobuf.TextFormat;
import com.squareup.wire.Syntax;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.EnumElement;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.OneOfElement;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.RpcElement;
import com.squareup.wire.schema.internal.parser.ServiceElement;
import com.squareup.wire.schema.internal.parser.TypeElement;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Turns one file that Wire has parsed into protobuf's own model, and leaves the linking of names to protobuf. Wire
 * 7.2's encoder would drop {@code json_name}. Extensions and custom options are left out, as no JSON holds them.
 */
final class ProtoConverter {
    private static final Pattern MAP = Pattern.compile("map<\\s*(\\w+)\\s*,\\s*([\\w.]+)\\s*>");
    private static final Set<String> SCALARS = Set.of(
            "double",
            "float",
            "int32",
            "int64",
            "uint32",
            "uint64",
            "sint32",
            "sint64",
            "fixed32",
            "fixed64",
            "sfixed32",
            "sfixed64",
            "bool",
            "string",
            "bytes");

    private final Map<String, Location> locations = new HashMap<>();
    private final ProtoFileElement source;
    private final boolean proto3;
    private boolean hasGroups;

    ProtoConverter(ProtoFileElement source) {
        this.source = source;
        this.proto3 = source.getSyntax() == Syntax.PROTO_3;
    }

    /** The file without its name and imports. */
    FileDescriptorProto.Builder convert() {
        FileDescriptorProto.Builder file = FileDescriptorProto.newBuilder();
        String scope = "";
        if (source.getPackageName() != null) {
            file.setPackage(source.getPackageName());
            scope = source.getPackageName() + ".";
        }
        if (proto3) {
            file.setSyntax("proto3");
        }
        types(scope, source.getTypes(), file::addMessageType, file::addEnumType);
        for (ServiceElement service : source.getServices()) {
            file.addService(service(scope, service));
        }
        return file;
    }

    boolean hasGroups() {
        return hasGroups;
    }

    /** Where a message, field, enum or method was declared, by its full name. */
    Location locate(String symbol) {
        Location found = locations.get(symbol);
        if (found != null) {
            return found;
        }
        return symbol.contains(".") ? locate(StringUtils.substringBeforeLast(symbol, ".")) : source.getLocation();
    }

    private void types(
            String scope,
            List<TypeElement> types,
            Consumer<DescriptorProto> messages,
            Consumer<EnumDescriptorProto> enums) {
        for (TypeElement type : types) {
            locations.put(scope + type.getName(), type.getLocation());
            if (type instanceof MessageElement message) {
                messages.accept(message(scope + type.getName() + ".", message));
            } else if (type instanceof EnumElement values) {
                EnumDescriptorProto.Builder converted =
                        EnumDescriptorProto.newBuilder().setName(values.getName());
                values.getConstants().forEach(value -> {
                    locations.put(scope + values.getName() + "." + value.getName(), value.getLocation());
                    converted.addValueBuilder().setName(value.getName()).setNumber(value.getTag());
                });
                enums.accept(converted.build());
            }
        }
    }

    private DescriptorProto message(String scope, MessageElement element) {
        DescriptorProto.Builder message = DescriptorProto.newBuilder().setName(element.getName());
        types(scope, element.getNestedTypes(), message::addNestedType, message::addEnumType);
        hasGroups |= !element.getGroups().isEmpty();
        Map<FieldElement, OptionalInt> oneofOfField = new TreeMap<>(Comparator.comparingInt(
                        (FieldElement field) -> field.getLocation().getLine())
                .thenComparingInt(field -> field.getLocation().getColumn()));
        element.getFields().forEach(field -> oneofOfField.put(field, OptionalInt.empty()));
        for (OneOfElement oneof : element.getOneOfs()) {
            hasGroups |= !oneof.getGroups().isEmpty();
            oneof.getFields().forEach(field -> oneofOfField.put(field, OptionalInt.of(message.getOneofDeclCount())));
            message.addOneofDeclBuilder().setName(oneof.getName());
        }
        oneofOfField.forEach((field, oneof) -> {
            locations.put(scope + field.getName(), field.getLocation());
            FieldDescriptorProto.Builder converted = field(field, message);
            oneof.ifPresent(converted::setOneofIndex);
            message.addField(converted);
        });
        return message.build();
    }

    /** A map adds its entry's type to the message, and proto3's {@code optional} a oneof of its own, as in protoc. */
    private FieldDescriptorProto.Builder field(FieldElement element, DescriptorProto.Builder message) {
        Matcher map = MAP.matcher(element.getType());
        if (map.matches()) {
            String entry = Stream.of(element.getName().split("_", -1))
                    .map(StringUtils::capitalize)
                    .collect(Collectors.joining("", "", "Entry"));
            message.addNestedTypeBuilder()
                    .setName(entry)
                    .addField(field("key", 1, map.group(1)))
                    .addField(field("value", 2, map.group(2)))
                    .getOptionsBuilder()
                    .setMapEntry(true);
            return withOptions(element, field(element.getName(), element.getTag(), entry))
                    .setLabel(FieldDescriptorProto.Label.LABEL_REPEATED);
        }
        FieldDescriptorProto.Builder field =
                withOptions(element, field(element.getName(), element.getTag(), element.getType()));
        String label = String.valueOf(element.getLabel());
        if (label.equals("REPEATED") || label.equals("REQUIRED")) {
            field.setLabel(FieldDescriptorProto.Label.valueOf("LABEL_" + label));
        } else if (label.equals("OPTIONAL") && proto3) {
            field.setProto3Optional(true).setOneofIndex(message.getOneofDeclCount());
            message.addOneofDeclBuilder().setName("_" + element.getName());
        }
        return field;
    }

    private static FieldDescriptorProto.Builder field(String name, int number, String type) {
        FieldDescriptorProto.Builder field = FieldDescriptorProto.newBuilder()
                .setName(name)
                .setNumber(number)
                .setLabel(FieldDescriptorProto.Label.LABEL_OPTIONAL);
        return SCALARS.contains(type)
                ? field.setType(FieldDescriptorProto.Type.valueOf("TYPE_" + type.toUpperCase(Locale.ROOT)))
                : field.setTypeName(type);
    }

    private static FieldDescriptorProto.Builder withOptions(FieldElement element, FieldDescriptorProto.Builder field) {
        if (element.getJsonName() != null) {
            field.setJsonName(element.getJsonName());
        }
        String preset = element.getDefaultValue();
        if (preset != null) {
            boolean bytes = element.getType().equals("bytes");
            field.setDefaultValue(
                    bytes ? TextFormat.escapeBytes(preset.getBytes(StandardCharsets.ISO_8859_1)) : preset);
        }
        element.getOptions().stream()
                .filter(option -> option.getName().equals("packed") && !option.isParenthesized())
                .forEach(option ->
                        field.getOptionsBuilder().setPacked(option.getValue().equals("true")));
        return field;
    }

    private ServiceDescriptorProto service(String scope, ServiceElement element) {
        locations.put(scope + element.getName(), element.getLocation());
        ServiceDescriptorProto.Builder service =
                ServiceDescriptorProto.newBuilder().setName(element.getName());
        for (RpcElement rpc : element.getRpcs()) {
            locations.put(scope + element.getName() + "." + rpc.getName(), rpc.getLocation());
            service.addMethodBuilder()
                    .setName(rpc.getName())
                    .setInputType(rpc.getRequestType())
                    .setOutputType(rpc.getResponseType())
                    .setClientStreaming(rpc.getRequestStreaming())
                    .setServerStreaming(rpc.getResponseStreaming());
        }
        return service.build();
    }
}
