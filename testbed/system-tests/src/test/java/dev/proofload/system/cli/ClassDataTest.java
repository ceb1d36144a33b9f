package dev.proofload.system.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Home;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Jdks;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("release")
class ClassDataTest {
    private static final String LOG_CLASSES = " -Xlog:class+load:file=";

    @AutoClose
    private final WebServer server = new WebServer();

    private final String url = server.slowPage("/", 0);
    private final Path cache = Product.scratch("cache");

    ClassDataTest() throws IOException {}

    @Test
    void runsAtOnceMakeOneArchiveWhichTheNextUsesAndAnotherJavaIgnores() throws IOException {
        try (Forked one = run().start();
                Forked other = run().start()) {
            assertQuiet(one.finish());
            assertQuiet(other.finish());
        }
        List<Path> archives = Home.filesIn(cache, ".jsa");
        assertThat(archives).hasSize(2);
        assertThat(Home.filesIn(cache, ".loaded")).isEmpty();
        long madeAt = archives.get(1).toFile().lastModified();

        assertUsesArchives(run());
        assertThat(archives.get(1).toFile().lastModified()).isEqualTo(madeAt);
        assertQuiet(run().with("--heap", "40g").run());

        String second = Jdks.second().toString();
        assertQuiet(run().env("JAVA_HOME", second).run());
        assertUsesArchives(run().env("JAVA_HOME", second));
    }

    @Test
    void aFolderThatCannotBeWrittenChangesNothing() {
        assertThat(cache.toFile().setWritable(false, false)).isTrue();
        assertQuiet(run().boundByPermissions().run());
        assertThat(cache).isEmptyDirectory();
    }

    private Command run() {
        return Product.proofload("run", "http-ramp", "--smoke", "-Jurl=" + url).env("JAVA_OPTS", options());
    }

    /** As the launcher sets them for its own folder. */
    private String options() {
        Path archive = cache.resolve("command.jsa");
        return "-Dproofload.cache=" + cache
                + (Files.exists(archive) ? " -Xlog:disable -XX:SharedArchiveFile=" + archive : "");
    }

    private void assertUsesArchives(Command run) {
        Finished finished = run.env("JAVA_OPTS", options() + LOG_CLASSES + "command.txt")
                .env("JVM_ARGS", Command.QUICK_START + LOG_CLASSES + "jmeter.txt")
                .run();
        assertQuiet(finished);
        assertThat(finished.folder().resolve("command.txt")).content().contains("PreparedPlan source: shared");
        assertThat(finished.folder().resolve("jmeter.txt")).content().contains("VerdictListener source: shared");
    }

    private static void assertQuiet(Finished run) {
        assertThat(run.assertExit(0).console()).doesNotContainIgnoringCase("warning", "[cds", "[aot", "archive");
    }
}
