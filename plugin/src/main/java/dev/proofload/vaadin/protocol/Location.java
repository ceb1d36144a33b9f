package dev.proofload.vaadin.protocol;

import dev.proofload.net.Urls;
import dev.proofload.vaadin.browser.BrowserWindow;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The address bar and title of one loaded page. Routes are paths below the page's base, which is the servlet's. */
public final class Location {
    private final URI base;
    private final BrowserWindow window;
    private URI url;
    private @Nullable URI requested;
    private String title = "";
    private boolean addsToHistory;
    private int requestedSteps;

    /** The page becomes the current entry of the window's history. */
    Location(URI base, URI url, BrowserWindow window) {
        this.base = base;
        this.url = url;
        this.window = window;
        window.history().arrive(url);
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
        return Links.resolve(base, reference);
    }

    public boolean isInApp(URI address) {
        return Urls.sameOrigin(base, address) && (address.getRawPath() + "/").startsWith(base.getRawPath());
    }

    String rawRoute(URI address) {
        return below(base.getRawPath(), address.getRawPath());
    }

    public BrowserWindow window() {
        return window;
    }

    void setTitle(String title) {
        this.title = title;
    }

    /** The address changes only when the server agrees, since a view can refuse to be left. */
    void startNavigation(URI address, boolean addsToHistory, int stepsInHistory) {
        this.addsToHistory = addsToHistory;
        requestedSteps = stepsInHistory;
        requested = address;
    }

    void endNavigation(boolean cancelled) {
        if (requested != null && !cancelled) {
            change(requested, addsToHistory);
        }
        requested = null;
    }

    void moveTo(String reference, boolean replacing) {
        change(resolve(reference), requested == null ? !replacing : addsToHistory);
        requested = null;
    }

    private void change(URI address, boolean remembering) {
        window.history().go(requested == null ? 0 : requestedSteps);
        if (remembering && !address.equals(url)) {
            window.history().push(address);
        } else {
            window.history().replace(address);
        }
        url = address;
    }

    private static String below(String basePath, @Nullable String path) {
        return path != null && path.startsWith(basePath) ? path.substring(basePath.length()) : "";
    }
}
