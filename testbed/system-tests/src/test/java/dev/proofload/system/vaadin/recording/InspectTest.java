package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import dev.proofload.system.vaadin.LoggedTransport;
import dev.proofload.system.vaadin.ReverseProxy;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class InspectTest {
    private final Gallery gallery = Gallery.shared(GalleryBuild.VAADIN_24);
    private final Account account = Gallery.newAccount();

    @Test
    void everyLocatorThatItPrintsFindsOneComponent() {
        String screen = inspect(gallery.address() + "grid").run().assertExit(0).console();
        int column = screen.lines()
                .filter(line -> line.startsWith("Component"))
                .findFirst()
                .orElseThrow()
                .indexOf("Locator");
        List<String> locators = screen.lines()
                .skip(2)
                .filter(line -> line.length() > column)
                .map(line -> line.substring(column))
                .toList();

        assertThat(locators)
                .as(screen)
                .contains(
                        "button \"Log out\"",
                        "#people",
                        "row \"Person 2\" >> button \"Greet\"",
                        "field \"Filter by name\"");
        try (VaadinUser user = new VaadinUser(
                new LoggedTransport(LoggedTransport.CLIENT),
                new UserSettings(gallery.address(), false, 1),
                name -> null)) {
            user.useAccount(account.username(), account.password());
            Duration timeout = Duration.ofMinutes(1);
            user.perform(timeout, new Step(Action.OPEN, "", "grid"), new Step(Action.LOG_IN, "", ""));
            assertThat(locators)
                    .allSatisfy(locator -> assertThat(user.readAll(timeout, locator))
                            .as(locator)
                            .hasSize(1));
        }
    }

    @Test
    void aSelfSignedCertificateNeedsTrustStoreOrInsecure() throws Exception {
        try (ReverseProxy proxy = new ReverseProxy(gallery.port())) {
            String url = proxy.address() + "overlays";

            assertThat(inspect(url).run().assertExit(2).console()).contains("not trusted", "trustStore");
            assertThat(inspect(url)
                            .with("-JtrustStore=" + ReverseProxy.certificate(), "--click", "Rename")
                            .run()
                            .assertExit(0)
                            .console())
                    .contains("dialog \"Rename\"", "field \"Title\"");
            assertThat(inspect(url)
                            .with("-Jinsecure=true", "-Jpassword=not-this-one")
                            .run()
                            .assertExit(2)
                            .console())
                    .contains("still asks for a login")
                    .doesNotContain("not-this-one");
        }
    }

    private Command inspect(String url) {
        return Product.proofload("inspect", url, "-Jusername=" + account.username())
                .env("PROOFLOAD_PASSWORD", account.password());
    }
}
