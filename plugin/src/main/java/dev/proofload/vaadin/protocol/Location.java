package dev.proofload.vaadin.protocol;

import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The address bar and title of one loaded page. Routes are paths below the page's base, which is the servlet's. */
public final class Location {
    private static final int HISTORY_KEPT = 50;

    private final Deque<URI> history = new ArrayDeque<>();
    private final URI base;
    private final String windowName;
    private URI url;
    private @Nullable URI requested;
    private String title = "";
    private boolean addsToHistory;
    private int entriesOfThisPage;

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
    void startNavigation(URI address, boolean addsToHistory) {
        this.addsToHistory = addsToHistory;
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

    /** Carries on the history of the page that was left for this one. */
    void follow(Location left, boolean goingBack) {
        history.addAll(left.history);
        if (left.url.equals(url)) {
            entriesOfThisPage = left.entriesOfThisPage;
        } else if (!goingBack) {
            remember(left.url);
        }
    }

    /** Whether going back stays within this page. */
    boolean ownsPrevious() {
        return entriesOfThisPage > 0;
    }

    @Nullable
    URI takePrevious() {
        entriesOfThisPage = Math.max(0, entriesOfThisPage - 1);
        return history.pollLast();
    }

    private void change(URI address, boolean remembering) {
        if (remembering && !address.equals(url)) {
            remember(url);
            entriesOfThisPage++;
        }
        url = address;
    }

    private void remember(URI address) {
        history.add(address);
        if (history.size() > HISTORY_KEPT) {
            history.remove();
        }
    }

    private static String below(String basePath, @Nullable String path) {
        return path != null && path.startsWith(basePath) ? path.substring(basePath.length()) : "";
    }
}
