package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.testing.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gallery's journal is the store: a counter counts its renames, and the last title is a register. */
class VaadinEffectsTest {
    private static final String PLAN = """
            proofload: 1
            parameters: {journal: '%s'}
            vaadin: {host: 127.0.0.1, port: %d, contextPath: /gallery, username: %s, password: %s}
            invariants:
              - name: renames
                kind: counter
                keys: all
                read: {type: groovy, script: "new URL('${journal}').text.count('renamed=')"}
              - {name: title, kind: register}
              - {name: words, kind: unique}
            steps:
              - open: overlays
              - log-in:
              - repeat: 3
                steps:
                  - click: button "Rename"
                  - type: Title
                    value: ${writeValue}
                  - click: button "OK"
                    then: [expect-absent: dialog]
                    effects:
                      - {invariant: renames, add: 1}
                      - {invariant: title, write: '${writeValue}'}
                  - get: ${journal}
                    effects: {invariant: title, read: 'regex (?s).*renamed=(\\d+)'}
                  - click: button "Notify"
                    then: [expect-notification: Renamed]
                    abortText: All is well
                    effects: {invariant: renames, add: 100}
                  - click: button "Notify"
                    effects: {invariant: words, claim: 'regex All is (\\w+)'}
            """;

    @Test
    void stepsOnAScreenWriteClaimAndAreRefused(@TempDir Path folder) throws Exception {
        Gallery gallery = Gallery.shared(GalleryBuild.VAADIN_24);
        Account account = Gallery.newAccount();
        Path plan = Files.writeString(
                folder.resolve("plan.yaml"),
                PLAN.formatted(
                        gallery.address().resolve("journal/" + account.username()),
                        gallery.port(),
                        account.username(),
                        account.password()));

        Engine.Outcome run = Engine.run(plan, "proofload.smoke=true", "settle=20", "threadCount=1", "loops=1")
                .assertExit(1);

        assertThat(run.total().path("errors").asInt()).as(run.console()).isZero();
        assertThat(Stream.of(
                                "renames/acknowledged",
                                "renames/refused",
                                "renames/off",
                                "title/checked",
                                "title/staleReads",
                                "words/duplicateClaims")
                        .map(figure -> run.summary().at("/invariants/" + figure).asInt()))
                .as(run.console())
                .containsExactly(3, 3, 0, 3, 0, 2);
        assertThat(gallery.journal(account.username()).stream()
                        .filter(line -> line.startsWith("renamed="))
                        .distinct())
                .hasSize(3);
    }
}
