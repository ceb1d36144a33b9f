package dev.proofload.vaadin.protocol;

import dev.proofload.net.Urls;
import dev.proofload.settings.BadInputException;
import java.net.URI;

/** Addresses that an app gave, so that one which cannot be read is the app's fault. */
public final class Links {
    private Links() {}

    public static URI resolve(URI base, String reference) {
        try {
            return Urls.resolve(base, reference);
        } catch (BadInputException e) {
            throw new VaadinFailure(FailureKind.BAD_REPLY, String.valueOf(e.getMessage()));
        }
    }
}
