package dev.proofload.grpc.schema;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Services and their messages. Safe for any thread. Whatever cannot be read or found is a {@link BadInputException}. */
public final class Schema {
    private static final int LARGEST_FILE = 64 << 20;
    private static final int NEAREST_SHOWN = 5;

    private final Map<String, Rpc> methods = new TreeMap<>();
    private final List<FileDescriptor> files;

    /** Where to ask for the type of an {@code Any} that a schema lacks. */
    public interface TypeSource {
        TypeSource NONE = name -> List.of();

        /** Its file with the imports, or nothing. Throws {@link BadInputException} when there is no answer. */
        Collection<FileDescriptorProto> filesOf(String typeName);
    }

    private Schema(List<FileDescriptor> files, TypeSource more) {
        this.files = files;
        ProtoJson json = new ProtoJson(new MessageTypes(files, more));
        files.stream()
                .flatMap(file -> file.getServices().stream())
                .flatMap(service -> service.getMethods().stream())
                .map(method -> new Rpc(method, json))
                .forEach(rpc -> methods.put(rpc.name(), rpc));
    }

    /**
     * Each source is a {@code .proto} file, a folder of them, or a descriptor set. Imports are sought in the import
     * paths, and then in the folder of each source.
     */
    public static Schema load(List<Path> sources, List<Path> importPaths, Encoding encoding) {
        for (Path folder : importPaths) {
            if (!Files.isDirectory(folder)) {
                throw Parsers.unexpected(folder.toString(), "a folder that imports are relative to");
            }
        }
        List<Path> absolute = sources.stream().map(Schema::absolute).toList();
        ProtoFiles protos = new ProtoFiles(
                Stream.concat(
                                importPaths.stream().map(Schema::absolute),
                                absolute.stream()
                                        .map(source -> Files.isDirectory(source) ? source : source.getParent()))
                        .distinct()
                        .toList(),
                encoding);
        List<FileDescriptor> files = new ArrayList<>();
        for (Path source : absolute) {
            if (Files.isDirectory(source)) {
                protosUnder(source).forEach(file -> files.add(protos.read(file)));
            } else if (isProto(source)) {
                files.add(protos.read(source));
            } else {
                files.addAll(CompiledFiles.link(descriptorSet(source)));
            }
        }
        return new Schema(withImports(files), TypeSource.NONE);
    }

    public static Schema of(Collection<FileDescriptorProto> files) {
        return of(files, TypeSource.NONE);
    }

    public static Schema of(Collection<FileDescriptorProto> files, TypeSource more) {
        return new Schema(withImports(CompiledFiles.link(files)), more);
    }

    /** Each as {@code package.Service/Method}, in order. */
    public List<String> methodNames() {
        return List.copyOf(methods.keySet());
    }

    /** Also takes the name with a slash in front, or with a dot for its slash, as other tools print it. */
    public Rpc method(String name) {
        String wanted = StringUtils.removeStart(name.strip(), "/");
        Rpc found = methods.get(wanted.contains("/") ? wanted : wanted.replaceFirst("\\.(\\w+)$", "/$1"));
        if (found == null) {
            throw new BadInputException("the schema has no method \"" + wanted + "\". "
                    + (methods.isEmpty() ? "It declares no service." : nearest(wanted, methods.keySet())));
        }
        return found;
    }

    List<FileDescriptor> files() {
        return files;
    }

    static String nearest(String name, Collection<String> known) {
        String wanted = StringUtils.left(name, 200).toLowerCase(Locale.ROOT);
        return known.stream()
                .sorted(Comparator.comparing((String candidate) -> !StringUtils.endsWithIgnoreCase(candidate, wanted))
                        .thenComparing(candidate -> LevenshteinDistance.getDefaultInstance()
                                .apply(wanted, candidate.toLowerCase(Locale.ROOT))))
                .limit(NEAREST_SHOWN)
                .collect(Collectors.joining(", ", "The nearest are: ", "."));
    }

    static byte[] bytesOf(Path file) {
        try {
            if (Files.size(file) > LARGEST_FILE) {
                throw new BadInputException(file + " is larger than the 64 MB that a schema's file may have.");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new BadInputException(
                    Files.exists(file) ? "cannot read " + file + ": " + e : "there is no file " + file + ".", e);
        }
    }

    private static List<FileDescriptor> withImports(List<FileDescriptor> files) {
        List<FileDescriptor> all = new ArrayList<>(files);
        Set<FileDescriptor> seen = new HashSet<>(files);
        for (int index = 0; index < all.size(); index++) {
            all.get(index).getDependencies().stream().filter(seen::add).forEach(all::add);
        }
        return List.copyOf(all);
    }

    private static List<FileDescriptorProto> descriptorSet(Path file) {
        try {
            return FileDescriptorSet.parseFrom(bytesOf(file)).getFileList();
        } catch (InvalidProtocolBufferException e) {
            throw new BadInputException(file + " is neither named *.proto nor a descriptor set.", e);
        }
    }

    private static List<Path> protosUnder(Path folder) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> isProto(file) && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException("cannot read the folder " + folder + ": " + e, e);
        }
    }

    private static boolean isProto(Path file) {
        return StringUtils.endsWithIgnoreCase(file.toString(), ".proto");
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
