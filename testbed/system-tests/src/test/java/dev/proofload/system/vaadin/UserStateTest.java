package dev.proofload.system.vaadin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.settings.Account;
import dev.proofload.vaadin.UserSettings;
import dev.proofload.vaadin.VaadinUser;
import dev.proofload.vaadin.protocol.JdkTransport;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What one user keeps on the heap, measured as what a full collection frees once the user is gone. */
class UserStateTest {
    private static final long LIMIT = 300_000;

    /** Other threads of this JVM allocate and free meanwhile. A leak of 50 bytes a loop is above it. */
    private static final long NOISE = 40_000;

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
        assertThat(late).isBetween(10_000L, LIMIT).isLessThan(early + NOISE);
    }

    private long held(Consumer<VaadinUser> journey) {
        AtomicReference<VaadinUser> user = new AtomicReference<>(new VaadinUser(
                new JdkTransport(LoggedTransport.CLIENT), new UserSettings(gallery.address(), true, 1), name -> null));
        Account account = Gallery.newAccount();
        user.get().useAccount(account.username(), account.password());
        GalleryUser.run(user.get(), "open \n log-in");
        journey.accept(user.get());
        long with = liveBytes();
        user.set(null);
        return with - liveBytes();
    }

    /** The serial collector compacts fully only every fourth time. */
    private static long liveBytes() {
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 4; round++) {
            System.gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getCollectionUsage() != null)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum());
        }
        return least;
    }
}
