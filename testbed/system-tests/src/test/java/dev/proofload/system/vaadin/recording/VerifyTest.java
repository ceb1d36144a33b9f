package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.system.harness.Product;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code convert --verify}, and that the tests which compare calls leave no view of the gallery out. */
class VerifyTest {
    private static final Pattern ROUTE = Pattern.compile("@Route\\((?:value = )?\"([^\"]*)\"");

    private final Gallery gallery = Gallery.shared(GalleryBuild.VAADIN_24);
    private final Path folder = Product.scratch("verify");

    @Test
    void everyViewHasAStoredVisit() throws IOException {
        List<String> routes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Product.CHECKOUT.resolve("testbed/gallery/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                ROUTE.matcher(Files.readString(file)).results().forEach(route -> routes.add(route.group(1)));
            }
        }

        assertThat(routes).contains("", "fields").isSubsetOf(Recorded.routesOfTheGallery());
    }

    /** No step can hold the Ctrl key down, so the plan passes without doing the same. */
    @Test
    void aDifferenceIsNamedWithBothCalls() throws IOException {
        assertThat(verify(1, Gallery.newAccount(), withCtrlHeld()))
                .containsSubsequence(
                        "held.har is not verified. The first step that differs is click \"Go on\".",
                        "Recorded: event click {\"event.ctrlKey\":true} on vaadin-button \"Go on\" (entry ",
                        "Replayed: event click on vaadin-button \"Go on\"");
    }

    @Test
    @Tag("release")
    void eachRecordingIsVerifiedAndTheExitStatusFollows() throws IOException {
        String har = Recorded.stored("chat-off", gallery).har().toString();
        Account account = Gallery.newAccount();

        assertThat(verify(0, account, har)).contains("is verified").doesNotContain(account.password());
        assertThat(verify(1, account, har, withCtrlHeld(), "--force"))
                .containsPattern("chat-off.har is verified: the replay made the same \\d+ calls")
                .contains("held.har is not verified. The first step that differs is held - click");
        assertThat(verify(1, new Account(account.username(), "not-it", Map.of()), har, "--force"))
                .contains("is not verified: the replay failed");
    }

    private String withCtrlHeld() throws IOException {
        String har = Files.readString(Recorded.stored("chat-off", gallery).har());
        Files.writeString(folder.resolve("held.har"), har.replace("event.ctrlKey\\\":false", "event.ctrlKey\\\":true"));
        return "held.har";
    }

    private String verify(int status, Account account, String... arguments) {
        return Product.proofload("convert", "--verify", "-o", "plan.jmx")
                .with(arguments)
                .with("-Jusername=" + account.username(), "-Jpassword=" + account.password())
                .in(folder)
                .run()
                .assertExit(status)
                .console();
    }
}
