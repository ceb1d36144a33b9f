package dev.proofload.vaadin.protocol;

import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The address bar and title of one loaded page. Routes are paths below the page's base, which is the servlet's. */
public final class Location {
    private final URI base;
    private final String windowName;
    private URI url;
    private @Nullable URI requested;
    private String title = "";

    Location(URI base, URI url, String windowName) {
        this.base = base;
        this.url = url;
        this.windowName = windowName;
    }

    public URI url() {
        return url;
    }

    public String title() {
        return title;
    }

    /** The decoded path below the base, with no slash at its start. */
    public String route() {
        return below(base.getPath(), url.getPath());
    }

    public String query() {
        return Objects.toString(url.getQuery(), "");
    }

    public URI resolve(String reference) {
        return Urls.resolve(base, reference);
    }

    public boolean isInApp(URI address) {
        return Urls.sameOrigin(base, address) && (address.getRawPath() + "/").startsWith(base.getRawPath());
    }

    String rawRoute(URI address) {
        return below(base.getRawPath(), address.getRawPath());
    }

    String windowName() {
        return windowName;
    }

    void setTitle(String title) {
        this.title = title;
    }

    /** The address changes only when the server agrees, since a view can refuse to be left. */
    void startNavigation(URI address) {
        requested = address;
    }

    void endNavigation(boolean cancelled) {
        if (requested != null && !cancelled) {
            url = requested;
        }
        requested = null;
    }

    void moveTo(String reference) {
        url = resolve(reference);
        requested = null;
    }

    private static String below(String basePath, @Nullable String path) {
        return path != null && path.startsWith(basePath) ? path.substring(basePath.length()) : "";
    }
}
