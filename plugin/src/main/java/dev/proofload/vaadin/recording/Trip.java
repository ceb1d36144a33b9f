package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.LoginWords;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The pages that the browser has asked for since the last Vaadin page was loaded, and the steps that explain them. */
final class Trip {
    private final List<Happening> stops = new ArrayList<>();
    private final URI address;
    private final Drafts drafts;
    private final Watch watch;
    private final PlainRequests requests;

    Trip(URI address, Drafts drafts, Watch watch, PlainRequests requests) {
        this.address = address;
        this.drafts = drafts;
        this.watch = watch;
        this.requests = requests;
    }

    boolean hasBegun() {
        return !stops.isEmpty();
    }

    void add(Happening stop) {
        if (pages().stream().noneMatch(stop.exchange()::forwards)) {
            stops.add(stop);
        }
    }

    /** Drafts what brought the browser to a new page, unless a step already has. */
    void arrive(@Nullable FollowedPage left, FollowedPage next) {
        List<Exchange> pages = pages();
        stops.stream().findFirst().ifPresent(drafts::at);
        if (left != null && hasBegun() && PlainRequests.isForm(pages.get(0))) {
            requests.findAccount(pages.get(0), "");
            left.gestures.moves().logIn("", "");
        } else {
            boolean led = left != null && leave(left);
            if (hasForm()) {
                requests.login(pages);
                drafts.add(next.gestures
                        .moves()
                        .byRoute(Action.OPEN, StringUtils.removeEnd(next.reference(), "?continue")));
            } else if (!led) {
                drafts.add(
                        left != null && next.url().equals(left.url())
                                ? new Draft(Action.RELOAD, "", "", "")
                                : next.gestures
                                        .moves()
                                        .byRoute(Action.OPEN, enteredRoute().orElse(next.reference())));
            }
        }
        stops.clear();
    }

    /** The page is still in use, so what the browser loaded since was in another tab, such as a help page. */
    void keepAsSideTrip() {
        if (hasBegun() && !hasForm()) {
            drafts.at(stops.get(0));
            requests.call(stops.get(0).exchange());
            stops.clear();
        }
    }

    /** The recording ends before another Vaadin page is loaded. */
    void end(FollowedPage left) {
        if (!leave(left) && hasBegun()) {
            drafts.at(stops.get(0));
            drafts.note("Left out: " + stops.get(0).exchange() + ", after which no Vaadin page was loaded.");
        }
    }

    /** Whether a step made the browser leave: the server sent it away, or a link did. */
    private boolean leave(FollowedPage left) {
        boolean led = left.recorded.isLeaving()
                || left.lacksLastReply
                || (hasBegun()
                        && !hasForm()
                        && left.gestures.moves().clickLinkTo(pages().get(0).url()));
        if (led) {
            watch.abandon();
            drafts.last(last -> last.is(Action.CLICK)
                            && (left.recorded.isExpired()
                                    || LoginWords.OUT.matcher(last.subject).find()))
                    .ifPresent(last -> last.action = Action.LOG_OUT);
        }
        return led;
    }

    /** The route before the last redirects, since the app may remember it through a login. */
    private Optional<String> enteredRoute() {
        List<Exchange> pages = pages();
        int entered = pages.size() - 1;
        while (entered > 0 && pages.get(entered - 1).isRedirect()) {
            entered--;
        }
        String url = entered < 0 ? "" : pages.get(entered).url().toString();
        return url.startsWith(address.toString())
                ? Optional.of(StringUtils.removeStart(url, address.toString()))
                : Optional.empty();
    }

    private boolean hasForm() {
        return pages().stream().anyMatch(PlainRequests::isForm);
    }

    private List<Exchange> pages() {
        return stops.stream().map(Happening::exchange).toList();
    }
}
