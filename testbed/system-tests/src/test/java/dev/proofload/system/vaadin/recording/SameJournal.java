package dev.proofload.system.vaadin.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.system.vaadin.Gallery;
import dev.proofload.system.vaadin.GalleryBuild;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Converts one user's visit to a view, replays it as another, and requires the same calls, and that the server's listeners saw the same. */
final class SameJournal {
    private SameJournal() {}

    static Converted onReplay(GalleryBuild build, String route, String push, int atLeastLines, Consumer<Visit> gestures)
            throws Exception {
        return onReplay(build, route, push, atLeastLines, (visit, person) -> gestures.accept(visit));
    }

    static Converted onReplay(
            GalleryBuild build, String route, String push, int atLeastLines, BiConsumer<Visit, Account> gestures)
            throws Exception {
        Gallery gallery = Gallery.shared(build);
        String name = route.isEmpty() ? "home" : route.replace('/', '-');
        Recorded recorded = Recorded.inGallery(name + "-" + push, gallery, push, (visit, person) -> {
            gestures.accept(visit.logIn(gallery.address().resolve(route), person), person);
            visit.rest().logOut();
        });
        Converted plan = Converted.of(recorded.har());
        // The transport is the server's choice when the plan runs, so it need not be the recorded one.
        Account robot = Gallery.newAccount(push.equals("off") ? push : "websocket-xhr");
        plan.verify(robot);

        assertThat(withoutSizes(gallery.journal(robot.username())))
                .as(String.join("\n", plan.steps()))
                .isEqualTo(withoutSizes(recorded.journal()))
                .hasSizeGreaterThanOrEqualTo(atLeastLines);
        assertThat(plan.notes()).noneMatch(note -> note.contains("Left out"));
        assertThat(plan.text())
                .doesNotContain(
                        recorded.username(),
                        Gallery.account(recorded.username()).password());
        return plan;
    }

    /** An upload's content is made up, so only its name and type are compared. */
    private static List<String> withoutSizes(List<String> journal) {
        return journal.stream()
                .map(line -> line.replaceFirst("^(upload=.*) \\d+ \\d+$", "$1"))
                .toList();
    }
}
