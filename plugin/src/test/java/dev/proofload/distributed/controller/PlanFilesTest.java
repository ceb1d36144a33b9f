package dev.proofload.distributed.controller;

import static dev.proofload.testing.Plans.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.atomicity.jmeter.ParticipantList;
import dev.proofload.distributed.Session;
import dev.proofload.grpc.jmeter.GrpcConnection;
import dev.proofload.load.jmeter.HttpRequestSampler;
import dev.proofload.settings.BadInputException;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.vaadin.jmeter.VaadinStep;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerProxy;
import org.apache.jmeter.protocol.http.util.HTTPFileArg;
import org.apache.jmeter.reporters.ResultCollector;
import org.apache.jmeter.testelement.TestElement;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanFilesTest {
    private final FileBundle bundle = new FileBundle();

    @TempDir
    Path root;

    @BeforeAll
    static void boot() {
        Engine.boot();
    }

    @Test
    void relativePathsStayAndAbsoluteOnesLeadToTheEnginesCopy() throws IOException {
        write("data/users.csv", "");
        Path absolute = write("other/words.csv", "");
        TestElement config = element(
                new ConfigTestElement(),
                "Data",
                "usersFile=../data/users.csv",
                "body=${__CSVRead(" + absolute + ",0)}!");

        assertThat(shipped(config)).containsExactly("data/users.csv", "other/words.csv");
        assertThat(config.getPropertyAsString("usersFile")).isEqualTo("../data/users.csv");
        assertThat(config.getPropertyAsString("body"))
                .isEqualTo("${__CSVRead(${__P(proofload.files)}" + absolute + ",0)}!");
    }

    @Test
    void uploadsAreShippedButNeitherAUrlsPathNorAListenersFile() throws IOException {
        HTTPSamplerProxy post = Plans.get("Post", write("page", "").toString());
        write("plans/photo.png", "");
        write("plans/report.pdf", "");
        write("plans/typed", "");
        post.setHTTPFiles(new HTTPFileArg[] {new HTTPFileArg("photo.png")});

        assertThat(shipped(
                        post,
                        element(new VaadinStep(), "Upload", "action=upload", "value=report.pdf"),
                        element(new VaadinStep(), "Type", "action=type", "value=typed"),
                        element(new ResultCollector(), "Results", "filename=" + write("old.jtl", ""))))
                .containsExactly("plans/photo.png", "plans/report.pdf");
    }

    @Test
    void schemasBringTheirImportsAndParticipantsTheirFiles() throws IOException {
        write("plans/api/shop.proto", "import \"api/item.proto\"; import public 'google/protobuf/empty.proto';");
        write("plans/api/item.proto", "import \"api/shop.proto\";");
        write("plans/api/unused.proto", "");
        write("plans/common/money.proto", "");
        write("plans/common/notes.txt", "");
        write("stores/all.json", "{\"participants\": [{\"proto\": \"store.proto\", \"trustStore\": \"ca.pem\"}]}");
        write("stores/store.proto", "");
        write("stores/ca.pem", "");

        assertThat(shipped(
                        element(new GrpcConnection(), "Shop", "schema=api/shop.proto", "importPath=absent, common"),
                        element(new ParticipantList(), "Stores", "participants=../stores/all.json")))
                .containsExactly(
                        "plans/api/item.proto",
                        "plans/api/shop.proto",
                        "plans/common/money.proto",
                        "stores/all.json",
                        "stores/ca.pem",
                        "stores/store.proto");
    }

    @Test
    void onlyAParameterThatNamesAShippedFileIsChanged() throws IOException {
        String key = write("key.pem", "").toString();
        String page = write("page", "").toString();
        new PlanFiles(bundle, root, root).collect(Map.of("clientKey", key, "path", page));

        assertThat(PlanFiles.relocate(key, bundle, "/copies")).isEqualTo("/copies" + key);
        assertThat(PlanFiles.relocate(page + ",", bundle, "/copies")).isEqualTo(page + ",");
    }

    @Test
    void aRequestBringsItsFilesAndItsSchemaWhatItRefersTo() throws IOException {
        Path far = write("other/cat.png", "");
        write("plans/photos/1.png", "");
        write("plans/photos/deeper/2.png", "");
        write("plans/order.bin", "");
        write("plans/api/item.json", "{}");
        write("plans/api/api.json", "{\"list\": {\"items\": {\"$ref\": \"item.json\"}}}");
        TestElement upload =
                element(new HttpRequestSampler(), "Upload", "files=a: " + far + "; type=image/x\nb: photos/${row}.png");

        assertThat(shipped(
                        upload,
                        element(
                                new HttpRequestSampler(),
                                "Put",
                                "bodyFile=order.bin",
                                "expectSchema=api/api.json#/list")))
                .containsExactly(
                        "other/cat.png",
                        "plans/api/api.json",
                        "plans/api/item.json",
                        "plans/order.bin",
                        "plans/photos/1.png");
        assertThat(upload.getPropertyAsString("files"))
                .isEqualTo("a: ${__P(proofload.files)}" + far + "; type=image/x\nb: photos/${row}.png");
    }

    @Test
    void tooMuchIsRefusedWithTheFileThatTipsIt() throws IOException {
        Path large = write("large.csv", "");
        try (RandomAccessFile sparse = new RandomAccessFile(large.toFile(), "rw")) {
            sparse.setLength(Session.MOST_BYTES);
        }
        bundle.addFile(large);
        Path more = write("more.csv", "x");

        assertThatThrownBy(() -> bundle.addFile(more))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("more.csv", "256 MB");
    }

    private List<String> shipped(Object... elements) throws IOException {
        new PlanFiles(bundle, Files.createDirectories(root.resolve("plans")), root.resolve("work"))
                .collect(Plans.plan(elements));
        return bundle.files().stream()
                .map(file -> root.relativize(file).toString())
                .toList();
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }
}
