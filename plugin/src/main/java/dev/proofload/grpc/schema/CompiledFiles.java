package dev.proofload.grpc.schema;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Links the files of a descriptor set or of a server's reflection, in whatever order they come. For one thread. */
final class CompiledFiles {
    private final Map<String, FileDescriptorProto> given = new LinkedHashMap<>();
    private final Map<String, FileDescriptor> linked = new HashMap<>();
    private final Set<String> linking = new HashSet<>();
    private final ProtoFiles builtIn = new ProtoFiles(List.of(), Encoding.UTF_8);
    private final Set<String> missing = new TreeSet<>();

    private CompiledFiles() {}

    static List<FileDescriptor> link(Collection<FileDescriptorProto> files) {
        CompiledFiles compiled = new CompiledFiles();
        files.forEach(file -> compiled.given.put(file.getName(), file));
        return compiled.given.keySet().stream().map(compiled::find).toList();
    }

    private FileDescriptor find(String name) {
        FileDescriptor file = linked.get(name);
        if (file == null) {
            if (!linking.add(name)) {
                throw new BadInputException(name + " imports itself.");
            }
            file = (given.containsKey(name) ? ProtoFiles.wellKnown(name) : builtIn.find(name))
                    .orElseGet(() -> build(name));
            linked.put(name, file);
        }
        return file;
    }

    /** A missing file counts as empty. Servers often cannot supply one that only declares options. */
    private FileDescriptor build(String name) {
        if (!given.containsKey(name)) {
            missing.add(name);
        }
        FileDescriptorProto file = given.getOrDefault(
                name, FileDescriptorProto.newBuilder().setName(name).build());
        try {
            return FileDescriptor.buildFrom(
                    file, file.getDependencyList().stream().map(this::find).toArray(FileDescriptor[]::new));
        } catch (DescriptorValidationException e) {
            String hint = missing.isEmpty()
                    ? ""
                    : " The imports " + missing + " are missing; protoc adds them with --include_imports.";
            throw new BadInputException(name + ": " + e.getMessage() + hint, e);
        }
    }
}
