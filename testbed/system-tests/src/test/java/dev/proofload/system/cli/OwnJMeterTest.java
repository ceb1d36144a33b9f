package dev.proofload.system.cli;

import static dev.proofload.system.harness.Product.proofload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Demos;
import dev.proofload.system.harness.Finished;
import dev.proofload.system.harness.MixedPlan;
import dev.proofload.system.harness.Product;
import dev.proofload.system.vaadin.Bookstore;
import dev.proofload.testing.WebServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's own JMeter, which has no Proofload in it. */
class OwnJMeterTest {
    private Path jmeter;

    @BeforeEach
    void copyJMeter(@TempDir Path folder) throws IOException {
        jmeter = Product.stockJMeter(folder.resolve("apache jmeter"));
    }

    @Test
    void afterInstallPlainJMeterExitsWithTheVerdict() throws IOException {
        Path earlier = Files.createFile(jmeter.resolve("lib/ext/proofload-plugin-0.0.1.jar"));
        proofload("install", jmeter.toString()).run().assertExit(0);
        Command plain = new Command(
                        "sh",
                        jmeter.resolve("bin/jmeter").toString(),
                        "-n",
                        "-t",
                        Product.plan("login").toString())
                .parameters(Demos.parameters(Bookstore.changed(), "login"))
                .with("-JthreadCount=1", "-Jloops=1", "-JthinkScale=0", "-Jproofload.exit=true");

        assertThat(earlier).doesNotExist();
        assertThat(plain.run()
                        .assertExit(0)
                        .summary()
                        .at("/labels/Log in/count")
                        .asInt())
                .isEqualTo(1);
        plain.with("-Jusername=nobody", "-Jpassword=not-the-password").run().assertExit(1);
    }

    @Tag("release")
    @Test
    void everyFeatureWorksBesideAPluginThatBringsItsOwnGrpcNettyAndProtobuf() throws IOException {
        // The demos' jar has them under their usual names, and is loaded before ours.
        Files.copy(Product.HOME.demos().resolve("services.jar"), jmeter.resolve("lib/ext/another-plugin.jar"));
        proofload("install", jmeter.toString()).run().assertExit(0);

        Finished run = MixedPlan.under(
                        new Command("sh", jmeter.resolve("bin/jmeter").toString(), "-n", "-t"))
                .run();

        MixedPlan.assertPassed(run.summary());
    }

    @Tag("release")
    @Test
    void installWarnsOfAGroovyThatJava25CannotRun() throws IOException {
        Command install = proofload("install", jmeter.toString());
        assertThat(install.run().assertExit(0).console()).doesNotContain("Groovy");

        Files.move(jmeter.resolve("lib/groovy-3.0.25.jar"), jmeter.resolve("lib/groovy-3.0.20.jar"));

        assertThat(install.run().assertExit(0).console()).contains("Groovy 3.0.20 cannot run on Java 25");
    }

    @Test
    void runUsesItsSettingsAndAPluginFromLibAndLeavesItUnchanged() throws IOException {
        // JMeter's Java sampler module stands in for a third party's plugin.
        Path plugins = Product.scratch("plugins");
        Files.move(jmeter.resolve("lib/ext/ApacheJMeter_java.jar"), plugins.resolve("plugin.jar"));
        Files.writeString(jmeter.resolve("bin/user.properties"), "\nrounds=1\n", StandardOpenOption.APPEND);
        List<String> before = listing();

        try (WebServer server = new WebServer()) {
            Command run = proofload(
                            "run", StockPlan.with(StockPlan.groovy("1")).toString(), "--jmeter-home", jmeter.toString())
                    .with("-Jurl=" + server.slowPage("/", 0));
            assertThat(run.run().assertExit(2).console()).contains("JSR223Sampler", "--lib");
            Finished withPlugin = run.with("--lib", plugins.toString()).run().assertExit(0);

            assertThat(withPlugin.summary().at("/labels/Extra/count").asInt()).isEqualTo(2);
        }
        assertThat(listing()).isEqualTo(before);
    }

    private List<String> listing() {
        return FileUtils.listFiles(jmeter.toFile(), null, true).stream()
                .map((File file) -> file + " " + file.lastModified())
                .sorted()
                .toList();
    }
}
