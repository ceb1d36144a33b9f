package dev.proofload.system.docs;

import dev.proofload.process.Home;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands of the README, the tutorials and the guides, and holds what the pages show against what they print. */
class TranscriptsTest {
    private static final Path DOCS = Product.CHECKOUT.resolve("docs");

    @Test
    void theReadme() throws IOException {
        follow(Product.CHECKOUT.resolve("README.md"), true);
    }

    @Test
    void theApiTutorial() throws IOException {
        follow(DOCS.resolve("tutorials/api.md"), true);
    }

    /** The stored recording stands for the reader's clicks. */
    @Test
    @Tag("release")
    void theVaadinTutorial() throws IOException {
        Programs.need("curl");
        try (Terminal terminal = new Terminal(DOCS.resolve("tutorials/vaadin.md"), true)) {
            terminal.save("order.har", Files.readString(Product.CHECKOUT.resolve("examples/order.har")));
            terminal.follow();
        }
    }

    @Test
    @Tag("release")
    @Tag("timing")
    void theCrashTutorial() throws IOException {
        Programs.need("curl");
        follow(DOCS.resolve("tutorials/crash.md"), false);
    }

    @ParameterizedTest
    @MethodSource("guides")
    @Tag("release")
    @Tag("timing")
    void aGuide(String name) throws IOException {
        follow(DOCS.resolve(name), false);
    }

    static List<String> guides() throws IOException {
        return Home.filesIn(DOCS, ".md").stream()
                .filter(page -> Uncheck.apply(Files::readString, page).contains("```console"))
                .map(page -> page.getFileName().toString())
                .toList();
    }

    private static void follow(Path page, boolean smoke) throws IOException {
        try (Terminal terminal = new Terminal(page, smoke)) {
            terminal.follow();
        }
    }
}
