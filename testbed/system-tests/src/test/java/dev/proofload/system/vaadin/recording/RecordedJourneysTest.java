package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.process.Ports;
import dev.proofload.settings.Account;
import dev.proofload.system.harness.Product;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import dev.proofload.system.vaadin.OpenIdProvider;
import dev.proofload.system.vaadin.ReverseProxy;
import dev.proofload.testing.Engine;
import dev.proofload.vaadin.jmeter.recording.VaadinRecorder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.jmeter.gui.tree.JMeterTreeModel;
import org.apache.jmeter.gui.tree.JMeterTreeNode;
import org.apache.jmeter.protocol.http.proxy.ProxyControl;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.save.SaveService;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whole journeys, from the browser to a run of many users. */
class RecordedJourneysTest {
    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @Test
    void manyUsersEachAddChangeAndDeleteARecordOfTheirOwn() throws Exception {
        Gallery gallery = Gallery.shared(build());
        Recorded recorded = Recorded.inGallery("members", gallery, "off", (visit, person) -> {
            visit.logIn(gallery.address().resolve("members"), person)
                    .click(visit.page().locator("vaadin-icon[src*=plus]"));
            visit.type("Name", "Grace")
                    .type("City", "Cork")
                    .type("Door code", "open-sesame")
                    .button("Save");
            visit.click("Grace").type("City", "Oslo").button("Save");
            visit.inRow("Grace", visit.page().locator("vaadin-icon[src*=bin]")).button("Delete");
            visit.page().waitForResponse("**/api/me", () -> visit.button("Who am I"));
            visit.click(person.username()).text("Sign out").click();
            visit.seeLogin();
        });
        assertThat(Converted.of(recorded.har()).notes())
                .anyMatch(note -> note.contains("found by \"Grace\", which every user will type"));
        Converted plan = Converted.of(recorded.har(), "Grace");
        Account robot = Gallery.newAccount();

        plan.verify(Gallery.newAccount());
        plan.replay(robot, "threadCount=5", "loops=2");

        List<String> journal = gallery.journal(robot.username());
        List<String> names = journal.stream()
                .filter(line -> line.startsWith("added="))
                .map(line -> line.split("[= ]")[1])
                .distinct()
                .toList();
        assertThat(names)
                .hasSize(10)
                .allSatisfy(name -> assertThat(journal)
                        .containsSubsequence(
                                "added=" + name + " Cork with a code", "changed=" + name + " Oslo", "deleted=" + name));
        assertThat(journal).filteredOn("api=me"::equals).hasSize(10);
        // On Vaadin 25 the browser closes the dialog itself, so its absence would prove nothing of the server.
        String dialogCheck = build() == GalleryBuild.VAADIN_24 ? "expect-absent dialog ~\"Delete member\"; " : "";
        assertThat(plan.steps())
                .contains(
                        "click icon=\"plus\" => expect field \"Name\"",
                        "click button \"Delete\" => " + dialogCheck
                                + "expect-route members; expect-row-gone row \"Grace${unique}\"",
                        "GET ${scheme}://${host}:${port}/gallery/api/me");
        assertThat(plan.text()).doesNotContain("open-sesame", recorded.username(), "JSESSIONID");
    }

    @Test
    void aProvidersLoginBehindAProxyStaysAsHttpRequestsThatShareTheSession() throws Exception {
        Gallery gallery = OpenIdProvider.shared().gallery(build());
        Account robot = Gallery.newAccount("websocket-xhr");
        try (ReverseProxy proxy = new ReverseProxy(gallery.port())) {
            BiConsumer<Visit, Account> signIn = (visit, person) -> {
                visit.page().navigate(proxy.address().resolve("fields").toString());
                visit.input("Work name").fill(person.username());
                visit.input("Passphrase").fill(person.password());
                visit.text("Sign in").click();
                visit.see("Log out").type("Name", "Ann").text("Log out").click();
                visit.input("Work name").waitFor();
            };
            Recorded recorded = Recorded.inGallery(
                    "provider",
                    gallery,
                    "websocket-xhr",
                    signIn,
                    proxy.address().getPort(),
                    OpenIdProvider.shared().port());
            Converted plan = Converted.of(recorded.har());

            plan.replay(robot, "loops=2", "trustStore=" + ReverseProxy.certificate());

            assertThat(gallery.journal(robot.username())).containsExactly("name=Ann", "name=Ann");
            assertThat(plan.steps())
                    .containsSubsequence(
                            "GET ${scheme}://${host}:${port}/gallery/fields",
                            "POST ${loginServer}/id/${formAction}",
                            "open fields => expect-route fields");
            assertThat(plan.text()).doesNotContain(recorded.username(), "flow=", "code=", "state=");
            assertThat(plan.tryReplay(new Account(robot.username(), "wrong", Map.of()), "insecure=true")
                            .verdict())
                    .isEqualTo("fail");
        }
    }

    @Test
    @Tag("release")
    void jmetersOwnProxyRecordsFromTheTemplate() throws Exception {
        Engine.boot();
        Gallery gallery = Gallery.shared(build());
        Account person = Gallery.newAccount("long-polling");
        Path file = Product.scratch("proxy").resolve("plan.jmx");
        JMeterTreeModel model = new JMeterTreeModel();
        model.addSubTree(
                SaveService.loadTree(Product.HOME
                        .root()
                        .resolve("bin/templates/record-vaadin.jmx")
                        .toFile()),
                (JMeterTreeNode) model.getRoot());
        model.getNodesOfType(VaadinRecorder.class).get(0).getTestElement().setProperty("planFile", file.toString());
        ProxyControl proxy =
                (ProxyControl) model.getNodesOfType(ProxyControl.class).get(0).getTestElement();
        proxy.setNonGuiTreeModel(model);
        proxy.setPort(Ports.free());
        proxy.startProxy();
        try {
            Chromium.visitThrough(proxy.getPort(), visit -> {
                visit.logIn(gallery.address().resolve("fields"), person).type("Name", "Zoë");
                visit.link("Files")
                        .page()
                        .waitForDownload(() -> visit.text("Report").click())
                        .path();
                visit.link("Push").button("Start job").see("Job 1 is done").logOut();
            });
        } finally {
            proxy.stopProxy();
        }
        Account robot = Gallery.newAccount("websocket");
        Converted plan = new Converted(file);

        plan.replay(robot);

        assertThat(gallery.journal(robot.username()))
                .isEqualTo(gallery.journal(person.username()))
                .contains("name=Zoë", "download=report.csv", "shown=1");
        assertThat(plan.steps()).contains("wait-for-exact-text Job * is done");
        assertThat(model.getNodesOfType(HTTPSamplerBase.class)).isEmpty();
    }
}
