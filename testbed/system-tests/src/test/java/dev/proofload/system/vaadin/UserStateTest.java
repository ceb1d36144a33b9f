package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.protocol.PlainTransport;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openjdk.jol.info.GraphStats;

/**
 * What one user keeps, as the sizes of all the objects that it can reach. Readings of the heap would also count what other
 * threads of this JVM allocate and free meanwhile.
 */
class UserStateTest {
    static {
        // Lets JOL look into records and lambdas, and keeps it from attaching to this JVM.
        List.of("magicFieldOffset", "skipDynamicAttach", "skipHotspotSAAttach")
                .forEach(option -> System.setProperty("jol." + option, "true"));
    }

    private static final long LIMIT = 300_000;

    /** Tables grow in steps, and numbers get longer. A leak of 5 bytes a loop is above it. */
    private static final long SLACK = 4_000;

    private static final String JOURNEY = """
            click | Overlays
            click | Delete
            click | Keep
            click | Rename
            click | OK
            click | Choices
            choose-nth | Owner | random
            """;

    private final Gallery gallery = Gallery.shared(build());

    GalleryBuild build() {
        return GalleryBuild.VAADIN_24;
    }

    @Test
    void stateDoesNotGrowOverAThousandDialogs() {
        assertSteady("after 10 and 1,000 dialogs", held(user -> answer(user, 10)), held(user -> answer(user, 1000)));
    }

    @Test
    @Tag("release")
    void stateDoesNotGrowOverAThousandLoopsThroughViews() {
        assertSteady(
                "after 30 and 1,000 loops",
                held(user -> GalleryUser.run(user, JOURNEY.repeat(30))),
                held(user -> GalleryUser.run(user, JOURNEY.repeat(1000))));
    }

    @Test
    void stateDoesNotGrowOverAHundredGridPages() {
        assertSteady("after 2 and 100 pages", held(user -> scroll(user, 2)), held(user -> scroll(user, 100)));
    }

    private static void answer(VaadinUser user, int dialogs) {
        GalleryUser.run(user, "click | Overlays\n" + "click | Delete\nclick | Keep\n".repeat(dialogs));
    }

    private static void scroll(VaadinUser user, int pages) {
        GalleryUser.run(user, "click | Grid");
        for (int page = 1; page <= pages; page++) {
            GalleryUser.run(user, "select-row | row nth=" + (page * 50 + 1));
        }
    }

    private static void assertSteady(String when, long early, long late) {
        System.out.println("A user holds " + early + " and " + late + " bytes " + when);
        assertThat(late).isBetween(10_000L, LIMIT).isLessThan(early + SLACK);
    }

    private long held(Consumer<VaadinUser> journey) {
        PlainTransport transport = new PlainTransport(LoggedTransport.CLIENT.newClient());
        VaadinUser user = new VaadinUser(transport, new UserSettings(gallery.address(), true, 1), name -> null);
        Account account = Gallery.newAccount();
        user.useAccount(account.username(), account.password());
        GalleryUser.run(user, "open \n log-in");
        journey.accept(user);
        // The client leads to what all users share.
        transport.pushClient().close();
        Failable.run(() -> FieldUtils.writeField(transport, "client", null, true));
        return GraphStats.parseInstance(user).totalSize();
    }
}
