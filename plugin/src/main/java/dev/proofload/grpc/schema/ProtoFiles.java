package dev.proofload.grpc.schema;

import com.google.protobuf.AnyProto;
import com.google.protobuf.ApiProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.SourceContextProto;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.TypeProto;
import com.google.protobuf.WrappersProto;
import com.squareup.wire.schema.Location;
import com.squareup.wire.schema.internal.parser.ProtoFileElement;
import com.squareup.wire.schema.internal.parser.ProtoParser;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.io.ByteArrayInputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.Failable;

/** Reads {@code .proto} files and what they import, each once. For one thread. */
final class ProtoFiles {
    static final List<FileDescriptor> WELL_KNOWN = List.of(
            AnyProto.getDescriptor(),
            ApiProto.getDescriptor(),
            DescriptorProtos.getDescriptor(),
            DurationProto.getDescriptor(),
            EmptyProto.getDescriptor(),
            FieldMaskProto.getDescriptor(),
            SourceContextProto.getDescriptor(),
            StructProto.getDescriptor(),
            TimestampProto.getDescriptor(),
            TypeProto.getDescriptor(),
            WrappersProto.getDescriptor());

    private static final Pattern BEYOND_WIRE =
            Pattern.compile("(?m)^[ \\t]*(edition\\s*=|(optional|repeated|required)\\s+group\\s+\\w+\\s*=)");

    private final List<Path> roots;
    private final Encoding encoding;
    private final Map<String, FileDescriptor> linked = new HashMap<>();
    private final Set<String> reading = new LinkedHashSet<>();

    /** Imports are sought under the roots in order, and then among Google's. */
    ProtoFiles(List<Path> roots, Encoding encoding) {
        this.encoding = encoding;
        this.roots = roots;
    }

    static Optional<FileDescriptor> wellKnown(String name) {
        return WELL_KNOWN.stream().filter(file -> file.getName().equals(name)).findFirst();
    }

    /** The file must be under one of the roots. */
    FileDescriptor read(Path file) {
        Path root = roots.stream().filter(file::startsWith).findFirst().orElseThrow();
        String name = FilenameUtils.separatorsToUnix(root.relativize(file).toString());
        return wellKnown(name).orElseGet(() -> read(name, file.toString(), () -> textOf(file)));
    }

    Optional<FileDescriptor> find(String name) {
        return wellKnown(name)
                .or(() -> roots.stream()
                        .map(root -> root.resolve(name).normalize())
                        .filter(Files::isRegularFile)
                        .findFirst()
                        .map(file -> read(name, file.toString(), () -> textOf(file))))
                .or(() -> builtIn(name));
    }

    private Optional<FileDescriptor> builtIn(String name) {
        URL resource = name.matches("google(/\\w+)+\\.proto") ? ProtoFiles.class.getResource("/" + name) : null;
        return Optional.ofNullable(resource)
                .map(url -> read(name, name, Failable.asSupplier(() -> IOUtils.toString(url, StandardCharsets.UTF_8))));
    }

    private FileDescriptor read(String name, String place, Supplier<String> content) {
        FileDescriptor known = linked.get(place);
        if (known != null) {
            return known;
        }
        if (!reading.add(place)) {
            throw new BadInputException("these files import each other: " + String.join(", ", reading) + ".");
        }
        String text = content.get();
        FileDescriptor file = link(name, place, text, parse(place, text));
        reading.remove(place);
        linked.put(place, file);
        return file;
    }

    private String textOf(Path file) {
        return Failable.call(
                () -> IOUtils.toString(encoding.open(file.toString(), new ByteArrayInputStream(Schema.bytesOf(file)))));
    }

    private ProtoFileElement parse(String place, String text) {
        try {
            return ProtoParser.Companion.parse(Location.get(place), text);
        } catch (RuntimeException e) {
            if (BEYOND_WIRE.matcher(text).find()) {
                throw needsProtoc(place);
            }
            String message = String.valueOf(e.getMessage());
            throw new BadInputException(message.contains(place) ? message : place + ": " + message, e);
        } catch (StackOverflowError e) {
            throw new BadInputException(place + " is nested too deeply to be read.", e);
        }
    }

    private FileDescriptor link(String name, String place, String text, ProtoFileElement parsed) {
        ProtoConverter converter = new ProtoConverter(parsed);
        FileDescriptorProto.Builder file = converter.convert().setName(name);
        if (converter.hasGroups()) {
            throw needsProtoc(place);
        }
        List<FileDescriptor> imports = new ArrayList<>();
        for (List<String> names : List.of(parsed.getImports(), parsed.getPublicImports(), parsed.getWeakImports())) {
            for (String imported : names) {
                if (parsed.getPublicImports().contains(imported)) {
                    file.addPublicDependency(imports.size());
                }
                FileDescriptor found = find(imported).orElseThrow(() -> missing(place, text, imported));
                imports.add(found);
                file.addDependency(found.getName());
            }
        }
        try {
            return FileDescriptor.buildFrom(file.build(), imports.toArray(FileDescriptor[]::new));
        } catch (DescriptorValidationException e) {
            throw new BadInputException(converter.locate(e.getProblemSymbolName()) + ": " + e.getDescription(), e);
        }
    }

    private BadInputException missing(String place, String text, String imported) {
        Matcher statement = Pattern.compile("import[\\s\\w]*[\"']" + Pattern.quote(imported))
                .matcher(text);
        int line = 1 + (statement.find() ? StringUtils.countMatches(text.substring(0, statement.start()), '\n') : 0);
        return new BadInputException(place + ":" + line + ": the import \"" + imported + "\" is in none of " + roots
                + ". Add the folder that it is relative to to the import paths.");
    }

    private BadInputException needsProtoc(String place) {
        String includes = roots.stream().map(root -> "-I '" + root + "' ").collect(Collectors.joining());
        return new BadInputException(place + " uses editions or groups, which need a descriptor set or server"
                + " reflection. Give the file that this makes as the schema: protoc " + includes
                + "--include_imports --descriptor_set_out=schema.pb '" + place + "'");
    }
}
