package dev.proofload.net;

import java.net.URI;
import org.jetbrains.annotations.Nullable;

/** One user's cookies. They are asked and told on the thread that sends the request. */
public interface Cookies {
    /** The value of the {@code Cookie} header for this address, or null. */
    @Nullable
    String headerFor(URI url);

    /** Takes the value of one {@code Set-Cookie} header. */
    void store(URI url, String setCookie);
}
