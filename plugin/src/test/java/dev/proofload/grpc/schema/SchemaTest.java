package dev.proofload.grpc.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.Edition;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.proofload.grpc.NotesServer;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    private static final String SERVICE = "service S { rpc Get(A) returns (A); }\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Schema load(String text) throws IOException {
        return Schema.load(List.of(write("a.proto", text)), List.of(), Encoding.UTF_8);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "message A { int32 a = ; }                | a.proto:3 | expected",
                "message A { Nope a = 1; }                | a.proto:3 | \"Nope\" is not defined",
                "message A { int32 a = 1; bool b = 1; }   | a.proto:3 | already been used",
                "import \"gone/b.proto\";                 | a.proto:3 | the import \"gone/b.proto\" is in none of",
                "import \"a.proto\";                      | a.proto   | import each other",
                "service S { rpc Get(B) returns (B); }    | a.proto:3 | \"B\" is not defined"
            })
    void aBrokenFileIsRefusedWithItsPlace(String line, String place, String reason) {
        assertThatThrownBy(() -> load("syntax = \"proto3\";\n\n" + line + "\n"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(place, reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "edition = \"2023\";\nmessage A { int32 a = 1; }",
                "syntax = \"proto2\";\nmessage A {\n optional group G = 1 { optional int32 a = 2; }\n}"
            })
    void editionsAndGroupsGetTheProtocCommand(String text) {
        assertThatThrownBy(() -> load(text))
                .hasMessageContaining("protoc -I '" + folder + "' --include_imports --descriptor_set_out=");
    }

    @Test
    void endlessNestingIsRefused() {
        assertThatThrownBy(() -> load("message A {".repeat(50_000) + "}".repeat(50_000)))
                .isInstanceOf(BadInputException.class);
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsChangeNothing() throws IOException {
        assertThat(load("\uFEFFsyntax = \"proto3\";\r\n// A\r\nmessage A {}\r\n" + SERVICE)
                        .methodNames())
                .containsExactly("S/Get");
    }

    @Test
    void importsAreFoundOnTheImportPathAndThroughPublicImports() throws IOException {
        write("lib/v1/a.proto", "syntax = \"proto3\"; message A { int32 a = 1; }");
        write("lib/v1/all.proto", "syntax = \"proto3\"; import public \"v1/a.proto\";");
        Path service = write("api/s.proto", "syntax = \"proto3\"; import \"v1/all.proto\";" + SERVICE);
        assertThat(Schema.load(List.of(service), List.of(folder.resolve("lib")), Encoding.UTF_8)
                        .methodNames())
                .containsExactly("S/Get");
    }

    @Test
    void aFolderStandsForItsFiles() {
        assertThat(Schema.load(List.of(NotesServer.PROTO.getParent()), List.of(), Encoding.UTF_8)
                        .methodNames())
                .isEqualTo(NotesServer.SCHEMA.methodNames());
    }

    @Test
    void aDescriptorSetMayLeaveOutGooglesImports() throws IOException {
        List<FileDescriptorProto> own = NotesServer.SCHEMA.files().stream()
                .filter(file -> !file.getName().startsWith("google/"))
                .map(FileDescriptor::toProto)
                .toList();
        assertThat(descriptorSet(own).method("test.Notes/Echo").skeleton())
                .isEqualTo(NotesServer.SCHEMA.method("test.Notes/Echo").skeleton());
    }

    @Test
    void aDescriptorSetMayUseEditionsAndGroups() throws IOException {
        FileDescriptorProto.Builder file = load(
                        "syntax = \"proto2\"; message A { optional A g = 1; optional int32 n = 2; }" + SERVICE)
                .files()
                .get(0)
                .toProto()
                .toBuilder()
                .setSyntax("editions")
                .setEdition(Edition.EDITION_2023);
        file.getMessageTypeBuilder(0)
                .getFieldBuilder(0)
                .setType(FieldDescriptorProto.Type.TYPE_MESSAGE)
                .getOptionsBuilder()
                .getFeaturesBuilder()
                .setMessageEncoding(DescriptorProtos.FeatureSet.MessageEncoding.DELIMITED);
        assertThat(descriptorSet(List.of(file.build()))
                        .method("S/Get")
                        .encode("{\"g\": {\"n\": 7}}")
                        .get(0))
                .containsExactly(0x0b, 0x10, 7, 0x0c);
    }

    @ParameterizedTest
    @ValueSource(strings = {"test.Notes/Echo", "/test.Notes/Echo", " test.Notes.Echo "})
    void aMethodIsFoundAsOtherToolsSpellIt(String name) {
        assertThat(NotesServer.SCHEMA.method(name).name()).isEqualTo("test.Notes/Echo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"test.Notes/Ecko", "Notes/echo", "Echo"})
    void anUnknownMethodGetsTheNearestFirst(String name) {
        assertThatThrownBy(() -> NotesServer.SCHEMA.method(name))
                .hasMessageContaining("The nearest are: test.Notes/Echo,");
    }

    private Schema descriptorSet(List<FileDescriptorProto> files) throws IOException {
        Path set = Files.write(
                folder.resolve("schema.pb"),
                FileDescriptorSet.newBuilder().addAllFile(files).build().toByteArray());
        return Schema.load(List.of(set), List.of(), Encoding.UTF_8);
    }
}
