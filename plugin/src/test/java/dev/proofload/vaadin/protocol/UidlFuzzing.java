package dev.proofload.vaadin.protocol;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.browser.BrowserWindow;
import dev.proofload.vaadin.screen.Outline;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** A page that is sent one reply for each line, and is then described as a failure would describe it. */
public final class UidlFuzzing {
    private static final URI BASE = URI.create("http://127.0.0.1/");

    private UidlFuzzing() {}

    public static void read(byte[] bytes) {
        Ui ui = new Ui(new Location(BASE, BASE, new BrowserWindow("window")), "token");
        try {
            for (String reply : new String(bytes, StandardCharsets.ISO_8859_1).split("\n")) {
                ui.receive(Replies.message(reply.getBytes(StandardCharsets.ISO_8859_1)));
                ui.takeMessage();
            }
        } catch (VaadinFailure refused) {
            throw new BadInputException(refused.reason(), refused);
        } finally {
            Outline.of(ui);
        }
    }
}
